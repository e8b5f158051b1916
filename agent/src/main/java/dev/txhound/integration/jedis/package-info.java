/** Jedis. */
@NullMarked
package dev.txhound.integration.jedis;

import org.jspecify.annotations.NullMarked;
