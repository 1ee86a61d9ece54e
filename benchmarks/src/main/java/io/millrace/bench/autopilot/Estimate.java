package io.millrace.bench.autopilot;

import java.time.Duration;
import java.time.Instant;

/** What a controller took the job's delay to be at one time. */
record Estimate(Instant at, Duration delay) {}
