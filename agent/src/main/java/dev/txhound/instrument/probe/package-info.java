/** What to hook and what it means. This package has what all probes share. */
@NullMarked
package dev.txhound.instrument.probe;

import org.jspecify.annotations.NullMarked;
