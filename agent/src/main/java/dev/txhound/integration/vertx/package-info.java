/** Vert.x. */
@NullMarked
package dev.txhound.integration.vertx;

import org.jspecify.annotations.NullMarked;
