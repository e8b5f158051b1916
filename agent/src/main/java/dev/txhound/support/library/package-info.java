/** What the integrations have said about the names of their libraries. It names none itself. */
@NullMarked
package dev.txhound.support.library;

import org.jspecify.annotations.NullMarked;
