package io.millrace.scale.guard;

import io.millrace.job.Rate;
import java.time.Instant;

/** A scale-down that had to be undone: the job could not carry this rate on so few slots. */
public record FailedShrink(Instant at, int slots, Rate rate) {}
