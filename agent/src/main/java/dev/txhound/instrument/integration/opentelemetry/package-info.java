/** OpenTelemetry. */
@NullMarked
package dev.txhound.instrument.integration.opentelemetry;

import org.jspecify.annotations.NullMarked;
