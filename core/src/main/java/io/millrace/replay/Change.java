package io.millrace.replay;

import io.millrace.job.Parallelism;
import java.time.Duration;

/** An entry of a schedule: the parallelism that is paid for from some time after the start. */
public record Change(Duration at, Parallelism parallelism) {}
