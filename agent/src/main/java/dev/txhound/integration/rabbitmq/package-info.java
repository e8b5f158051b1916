/** RabbitMQ. */
@NullMarked
package dev.txhound.integration.rabbitmq;

import org.jspecify.annotations.NullMarked;
