/** Hibernate ORM. */
@NullMarked
package dev.txhound.integration.hibernate;

import org.jspecify.annotations.NullMarked;
