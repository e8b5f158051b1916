/** Test frameworks: where a test begins, and how it is failed. */
@NullMarked
package dev.txhound.probe.test;

import org.jspecify.annotations.NullMarked;
