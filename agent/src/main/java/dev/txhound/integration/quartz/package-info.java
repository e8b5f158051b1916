/** Quartz. */
@NullMarked
package dev.txhound.integration.quartz;

import org.jspecify.annotations.NullMarked;
