package io.millrace.scale.loop;

import io.millrace.job.Snapshot;
import io.millrace.job.Units;
import io.millrace.predict.Delay;
import io.millrace.scale.Notice;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.IntStream;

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
    List<Notice> notices) {

  /** This run and a later one on the same job, as one. */
  public Summary followedBy(Summary later) {
    double judged = judgedSeconds() + later.judgedSeconds();
    double late =
        lateShare.orElse(0) * judgedSeconds() + later.lateShare.orElse(0) * later.judgedSeconds();
    return new Summary(
        later.snapshot,
        later.delay.or(() -> delay),
        watched.plus(later.watched),
        rescales + later.rescales,
        judged > 0 ? OptionalDouble.of(late / judged) : OptionalDouble.empty(),
        Collections.max(List.of(worstDelay, later.worstDelay)),
        slotHours + later.slotHours,
        IntStream.concat(slotsForPeak.stream(), later.slotsForPeak.stream()).max(),
        later.advice,
        later.notices);
  }

  private double judgedSeconds() {
    return lateShare.isPresent() ? Units.seconds(watched) : 0;
  }
}
