/** Kotlin and its coroutines. */
@NullMarked
package dev.txhound.integration.kotlin;

import org.jspecify.annotations.NullMarked;
