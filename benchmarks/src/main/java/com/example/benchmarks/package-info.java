/** Benchmarks, which the agent takes for an application like any other. */
@NullMarked
package com.example.benchmarks;

import org.jspecify.annotations.NullMarked;
