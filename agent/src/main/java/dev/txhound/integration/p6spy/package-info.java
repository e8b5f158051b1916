/** p6spy. */
@NullMarked
package dev.txhound.integration.p6spy;

import org.jspecify.annotations.NullMarked;
