/** Threads, executors and futures. */
@NullMarked
package dev.txhound.integration.jdk.concurrent;

import org.jspecify.annotations.NullMarked;
