/** GlassFish and Payara. */
@NullMarked
package dev.txhound.integration.glassfish;

import org.jspecify.annotations.NullMarked;
