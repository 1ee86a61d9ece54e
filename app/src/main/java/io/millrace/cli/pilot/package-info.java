/** The commands that run the autopilot: {@code demo}, {@code run} and {@code watch}. */
@NullMarked
package io.millrace.cli.pilot;

import org.jspecify.annotations.NullMarked;
