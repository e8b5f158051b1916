/** gRPC. */
@NullMarked
package dev.txhound.instrument.integration.grpc;

import org.jspecify.annotations.NullMarked;
