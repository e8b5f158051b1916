/** Quarkus. */
@NullMarked
package dev.txhound.integration.quarkus;

import org.jspecify.annotations.NullMarked;
