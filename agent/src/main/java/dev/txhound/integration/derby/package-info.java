/** Derby. */
@NullMarked
package dev.txhound.integration.derby;

import org.jspecify.annotations.NullMarked;
