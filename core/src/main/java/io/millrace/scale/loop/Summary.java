package io.millrace.scale.loop;

import io.millrace.job.Snapshot;
import io.millrace.predict.Delay;
import io.millrace.scale.Notice;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/**
 * How a job has fared under one run of the autopilot. What is empty is not known.
 *
 * @param snapshot the newest, as are the delay, the advice and the notices
 * @param slotsForPeak what the model would size the job at for the highest load seen
 */
public record Summary(
    Snapshot snapshot,
    Optional<Delay> delay,
    Duration watched,
    int rescales,
    OptionalDouble lateShare,
    Duration worstDelay,
    double slotHours,
    OptionalInt slotsForPeak,
    Optional<Decision> advice,
    List<Notice> notices) {}
