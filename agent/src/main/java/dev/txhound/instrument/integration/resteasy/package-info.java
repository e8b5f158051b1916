/** RESTEasy. */
@NullMarked
package dev.txhound.instrument.integration.resteasy;

import org.jspecify.annotations.NullMarked;
