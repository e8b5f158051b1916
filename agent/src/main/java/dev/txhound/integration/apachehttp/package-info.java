/** Apache HttpClient 4 and 5. */
@NullMarked
package dev.txhound.integration.apachehttp;

import org.jspecify.annotations.NullMarked;
