/** MySQL's and MariaDB's drivers, which speak one protocol. */
@NullMarked
package dev.txhound.instrument.integration.mysql;

import org.jspecify.annotations.NullMarked;
