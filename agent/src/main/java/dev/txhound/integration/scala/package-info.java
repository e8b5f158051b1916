/** Scala. */
@NullMarked
package dev.txhound.integration.scala;

import org.jspecify.annotations.NullMarked;
