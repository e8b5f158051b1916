/** What is remembered or estimated, so that frequent work takes no stack walk. */
@NullMarked
package dev.txhound.support.sample;

import org.jspecify.annotations.NullMarked;
