/** What to hook and what it means. This package has what all probes share. */
@NullMarked
package dev.txhound.probe;

import org.jspecify.annotations.NullMarked;
