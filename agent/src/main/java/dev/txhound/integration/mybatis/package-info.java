/** MyBatis's own pool. */
@NullMarked
package dev.txhound.integration.mybatis;

import org.jspecify.annotations.NullMarked;
