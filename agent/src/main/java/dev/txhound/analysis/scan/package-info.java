/** Finds violations in class files, and writes them as a log. */
@NullMarked
package dev.txhound.analysis.scan;

import org.jspecify.annotations.NullMarked;
