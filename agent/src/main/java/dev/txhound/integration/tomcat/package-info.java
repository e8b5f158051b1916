/** Tomcat. */
@NullMarked
package dev.txhound.integration.tomcat;

import org.jspecify.annotations.NullMarked;
