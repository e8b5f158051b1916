/** Byte Buddy. */
@NullMarked
package dev.txhound.integration.bytebuddy;

import org.jspecify.annotations.NullMarked;
