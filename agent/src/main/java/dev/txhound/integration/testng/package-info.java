/** TestNG. */
@NullMarked
package dev.txhound.integration.testng;

import org.jspecify.annotations.NullMarked;
