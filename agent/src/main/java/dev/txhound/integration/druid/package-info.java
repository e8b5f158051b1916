/** Druid. */
@NullMarked
package dev.txhound.integration.druid;

import org.jspecify.annotations.NullMarked;
