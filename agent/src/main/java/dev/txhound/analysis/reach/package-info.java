/** Whether a method reaches I/O that its caller waits for, by its class files alone. */
@NullMarked
package dev.txhound.analysis.reach;

import org.jspecify.annotations.NullMarked;
