/** The commands of {@code java -jar txhound.jar}. */
@NullMarked
package dev.txhound.cli;

import org.jspecify.annotations.NullMarked;
