/** The report as one HTML page. */
@NullMarked
package dev.txhound.report.html;

import org.jspecify.annotations.NullMarked;
