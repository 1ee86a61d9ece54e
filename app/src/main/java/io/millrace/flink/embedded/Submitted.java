package io.millrace.flink.embedded;

import io.millrace.job.JobGraph;
import io.millrace.job.Parallelism;

/**
 * A job as it was handed to the cluster.
 *
 * @param graph its operators' names and slot-sharing groups, without their edges
 */
public record Submitted(String name, JobGraph graph, Parallelism parallelism) {}
