/** datasource-proxy. */
@NullMarked
package dev.txhound.integration.datasourceproxy;

import org.jspecify.annotations.NullMarked;
