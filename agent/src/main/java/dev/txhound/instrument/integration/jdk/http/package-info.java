/** The JDK's HTTP client and server. */
@NullMarked
package dev.txhound.instrument.integration.jdk.http;

import org.jspecify.annotations.NullMarked;
