/** Runs the shop under the agent, with everything that it needs around it. */
@NullMarked
package com.example.demo;

import org.jspecify.annotations.NullMarked;
