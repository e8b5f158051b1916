/**
 * The other side of some I/O, the steps of a conversation with it, and how it may be written down.
 */
@NullMarked
package dev.txhound.targets;

import org.jspecify.annotations.NullMarked;
