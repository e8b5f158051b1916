/** Feign. */
@NullMarked
package dev.txhound.integration.feign;

import org.jspecify.annotations.NullMarked;
