/** JAX-RS. */
@NullMarked
package dev.txhound.integration.jaxrs;

import org.jspecify.annotations.NullMarked;
