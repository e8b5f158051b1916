/** Threads, executors and futures. */
@NullMarked
package dev.txhound.instrument.integration.jdk.concurrent;

import org.jspecify.annotations.NullMarked;
