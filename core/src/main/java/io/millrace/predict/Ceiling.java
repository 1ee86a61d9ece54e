package io.millrace.predict;

import io.millrace.job.Rate;
import java.time.Instant;

/**
 * A throughput that more subtasks did not raise, as when an external system caps it.
 *
 * @param until when it is worth trying again
 */
public record Ceiling(Rate rate, Instant until) {}
