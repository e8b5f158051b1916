/** IronJacamar. */
@NullMarked
package dev.txhound.instrument.integration.ironjacamar;

import org.jspecify.annotations.NullMarked;
