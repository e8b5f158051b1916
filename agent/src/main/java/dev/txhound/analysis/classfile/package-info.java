/** What class files say: their types, annotations and calls. */
@NullMarked
package dev.txhound.analysis.classfile;

import org.jspecify.annotations.NullMarked;
