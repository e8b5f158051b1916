/** Oracle's driver. */
@NullMarked
package dev.txhound.integration.oracle;

import org.jspecify.annotations.NullMarked;
