/** Runs the real control loop on a simulated job and clock, and sets yardsticks beside it. */
@NullMarked
package io.millrace.replay;

import org.jspecify.annotations.NullMarked;
