/** Apache DBCP, and Tomcat's copy of it. */
@NullMarked
package dev.txhound.integration.dbcp;

import org.jspecify.annotations.NullMarked;
