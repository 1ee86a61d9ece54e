package io.millrace.flink;

import io.millrace.job.OperatorId;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;

/**
 * What a job's code says and the REST API does not show. It is known for jobs that Millrace
 * submits.
 *
 * @param fixed the vertices with an operator whose parallelism the code sets
 * @param nonParallel the vertices with an operator, at any place in the chain, that must run once
 */
public record JobCode(
    Set<OperatorId> fixed, Set<OperatorId> nonParallel, Optional<Duration> bufferTimeout) {}
