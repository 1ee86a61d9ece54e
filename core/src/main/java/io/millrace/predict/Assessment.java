package io.millrace.predict;

import io.millrace.job.Interval;
import io.millrace.job.OperatorId;
import java.time.Duration;
import java.util.Optional;

/**
 * How a job stands at the end of an interval.
 *
 * @param load a live view, valid until the next snapshot
 * @param behind the queued work, in seconds of the present arrivals
 * @param bottleneck the operator that worked flat out while nothing held it back
 * @param unmetDemand whether a source that reports no backlog has been held back for some time, so
 *     that more wants to come in than can be seen
 */
public record Assessment(
    Interval interval,
    JobModel model,
    Load load,
    Delay delay,
    Duration behind,
    Optional<OperatorId> bottleneck,
    boolean unmetDemand) {}
