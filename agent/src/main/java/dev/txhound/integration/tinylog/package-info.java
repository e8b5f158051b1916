/** tinylog. */
@NullMarked
package dev.txhound.integration.tinylog;

import org.jspecify.annotations.NullMarked;
