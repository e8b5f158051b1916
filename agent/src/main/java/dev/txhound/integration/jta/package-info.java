/** Jakarta Transactions, and so any manager that implements it. */
@NullMarked
package dev.txhound.integration.jta;

import org.jspecify.annotations.NullMarked;
