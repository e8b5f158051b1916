/** The report for programs: JSON and SARIF. */
@NullMarked
package dev.txhound.report.json;

import org.jspecify.annotations.NullMarked;
