/** Outbound calls that are watched, because they may outlive their caller. */
@NullMarked
package dev.txhound.instrument.probe.call;

import org.jspecify.annotations.NullMarked;
