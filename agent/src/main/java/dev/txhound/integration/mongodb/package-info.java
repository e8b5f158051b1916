/** MongoDB's driver. */
@NullMarked
package dev.txhound.integration.mongodb;

import org.jspecify.annotations.NullMarked;
