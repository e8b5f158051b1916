/** One folder for each library, with all that is known of it. */
@NullMarked
package dev.txhound.instrument.integration;

import org.jspecify.annotations.NullMarked;
