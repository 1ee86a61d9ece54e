/** The four jobs that the controllers are given, and the sink that measures their delay. */
@NullMarked
package io.millrace.bench.autopilot.jobs;

import org.jspecify.annotations.NullMarked;
