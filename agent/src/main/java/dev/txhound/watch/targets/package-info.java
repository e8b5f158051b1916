/**
 * The other side of some I/O, the steps that can be taken with it, and how it may be written down.
 */
@NullMarked
package dev.txhound.watch.targets;

import org.jspecify.annotations.NullMarked;
