/** Mockrunner. */
@NullMarked
package dev.txhound.integration.mockrunner;

import org.jspecify.annotations.NullMarked;
