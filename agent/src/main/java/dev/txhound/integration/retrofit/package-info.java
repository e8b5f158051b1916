/** Retrofit. */
@NullMarked
package dev.txhound.integration.retrofit;

import org.jspecify.annotations.NullMarked;
