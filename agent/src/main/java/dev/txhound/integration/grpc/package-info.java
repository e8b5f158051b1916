/** gRPC. */
@NullMarked
package dev.txhound.integration.grpc;

import org.jspecify.annotations.NullMarked;
