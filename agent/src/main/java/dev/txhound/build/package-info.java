/** What the build does to the compiled classes. None of this is in the jar. */
@NullMarked
package dev.txhound.build;

import org.jspecify.annotations.NullMarked;
