/** The options: where they come from, what they may be, and what they mean. */
@NullMarked
package dev.txhound.support.config;

import org.jspecify.annotations.NullMarked;
