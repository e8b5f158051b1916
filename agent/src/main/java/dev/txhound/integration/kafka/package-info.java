/** Kafka. */
@NullMarked
package dev.txhound.integration.kafka;

import org.jspecify.annotations.NullMarked;
