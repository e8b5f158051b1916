/** Outbound calls that are watched, because they may outlive their caller. */
@NullMarked
package dev.txhound.probe.call;

import org.jspecify.annotations.NullMarked;
