/** JUnit 4, 5 and 6. */
@NullMarked
package dev.txhound.integration.junit;

import org.jspecify.annotations.NullMarked;
