/**
 * The two classes that the host can see. Their names stay, so that a newer jar finds an agent that
 * is running.
 */
@NullMarked
package dev.txhound.boot;

import org.jspecify.annotations.NullMarked;
