/** Spring. */
@NullMarked
package dev.txhound.integration.spring;

import org.jspecify.annotations.NullMarked;
