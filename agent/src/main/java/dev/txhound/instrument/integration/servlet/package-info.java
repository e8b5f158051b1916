/** The servlet API, under both of its names. */
@NullMarked
package dev.txhound.instrument.integration.servlet;

import org.jspecify.annotations.NullMarked;
