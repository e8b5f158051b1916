/** The report for a terminal or a pull request, and the screens of check and top. */
@NullMarked
package dev.txhound.report.text;

import org.jspecify.annotations.NullMarked;
