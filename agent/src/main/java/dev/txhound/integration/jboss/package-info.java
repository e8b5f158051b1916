/** JBoss's log manager and thread pools, as in WildFly and Quarkus. */
@NullMarked
package dev.txhound.integration.jboss;

import org.jspecify.annotations.NullMarked;
