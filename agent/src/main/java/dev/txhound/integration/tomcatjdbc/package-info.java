/** Tomcat's own pool. */
@NullMarked
package dev.txhound.integration.tomcatjdbc;

import org.jspecify.annotations.NullMarked;
