/** The Azure SDK. */
@NullMarked
package dev.txhound.integration.azure;

import org.jspecify.annotations.NullMarked;
