/** Jakarta Activation, which mail uses. */
@NullMarked
package dev.txhound.integration.activation;

import org.jspecify.annotations.NullMarked;
