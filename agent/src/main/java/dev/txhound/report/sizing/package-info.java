/** How large each pool should be, and what a fix would save. */
@NullMarked
package dev.txhound.report.sizing;

import org.jspecify.annotations.NullMarked;
