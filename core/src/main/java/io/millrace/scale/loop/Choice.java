package io.millrace.scale.loop;

import io.millrace.job.Parallelism;

/**
 * The parallelism that Millrace stands by for a job.
 *
 * @param original what the job had before Millrace
 * @param applied whether the job runs with it, or it is only advice
 */
public record Choice(Parallelism original, Parallelism parallelism, boolean applied) {}
