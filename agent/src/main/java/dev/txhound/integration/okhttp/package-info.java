/** OkHttp. */
@NullMarked
package dev.txhound.integration.okhttp;

import org.jspecify.annotations.NullMarked;
