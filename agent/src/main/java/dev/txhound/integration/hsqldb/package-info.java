/** HSQLDB. */
@NullMarked
package dev.txhound.integration.hsqldb;

import org.jspecify.annotations.NullMarked;
