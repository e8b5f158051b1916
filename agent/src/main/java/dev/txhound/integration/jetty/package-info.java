/** Jetty's server and client. */
@NullMarked
package dev.txhound.integration.jetty;

import org.jspecify.annotations.NullMarked;
