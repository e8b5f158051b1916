/** The AWS SDK. */
@NullMarked
package dev.txhound.integration.aws;

import org.jspecify.annotations.NullMarked;
