/** Spring. */
@NullMarked
package dev.txhound.instrument.integration.spring;

import org.jspecify.annotations.NullMarked;
