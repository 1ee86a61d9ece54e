/** Trains agents and compares controllers on the real windows, faster than real time. */
@NullMarked
package io.millrace.agent.train;

import org.jspecify.annotations.NullMarked;
