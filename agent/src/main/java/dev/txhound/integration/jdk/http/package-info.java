/** The JDK's HTTP client and server. */
@NullMarked
package dev.txhound.integration.jdk.http;

import org.jspecify.annotations.NullMarked;
