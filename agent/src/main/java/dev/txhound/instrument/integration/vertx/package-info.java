/** Vert.x. */
@NullMarked
package dev.txhound.instrument.integration.vertx;

import org.jspecify.annotations.NullMarked;
