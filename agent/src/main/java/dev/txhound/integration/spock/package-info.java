/** Spock. */
@NullMarked
package dev.txhound.integration.spock;

import org.jspecify.annotations.NullMarked;
