/** Mockito. */
@NullMarked
package dev.txhound.integration.mockito;

import org.jspecify.annotations.NullMarked;
