package io.millrace.scale.loop;

import io.millrace.job.Rate;
import io.millrace.job.Units;
import io.millrace.predict.Demand;
import io.millrace.predict.JobModel;
import io.millrace.scale.Notice;
import io.millrace.scale.Situation;
import io.millrace.scale.Sizing;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Adds up what a job has cost and how late it has been, over the time in which it was seen. */
final class Tally {

  private @Nullable Instant seenAt;
  private @Nullable Instant judgedAt;
  private @Nullable Sample sample;
  private @Nullable Situation situation;
  private @Nullable Decision advice;
  private Demand peak = new Demand(Map.of());
  private Duration worstDelay = Duration.ZERO;
  private double seconds;
  private double slotSeconds;
  private double judgedSeconds;
  private double lateSeconds;
  private int rescales;
  private @Nullable Mark mark;
  private Demand stretchPeak = peak;

  /** The totals as they stood when the present stretch began. */
  private record Mark(
      Instant at,
      double seconds,
      double slotSeconds,
      double judgedSeconds,
      double lateSeconds,
      int rescales) {}

  void add(Observation observation) {
    if (observation instanceof Observation.Unreachable
        || observation instanceof Observation.Ended) {
      interrupt();
      return;
    }
    if (seenAt != null && sample != null) {
      double elapsed = Units.seconds(Duration.between(seenAt, observation.at()));
      seconds += elapsed;
      slotSeconds += elapsed * sample.snapshot().parallelism().slots(sample.snapshot().graph());
    }
    seenAt = observation.at();
  }

  /** Leaves out the time until the job is next seen. */
  void interrupt() {
    seenAt = null;
    judgedAt = null;
  }

  void add(Sample newest) {
    sample = newest;
  }

  /**
   * The time since the last judgement, restarts included, counts as half this one and half that.
   */
  void add(Situation newest) {
    if (judgedAt != null && situation != null) {
      double elapsed = Units.seconds(Duration.between(judgedAt, newest.now()));
      judgedSeconds += elapsed;
      lateSeconds += elapsed * ((isLate(situation) ? 0.5 : 0) + (isLate(newest) ? 0.5 : 0));
    }
    if (situation != null && !situation.graph().equals(newest.graph())) {
      peak = new Demand(Map.of());
      stretchPeak = peak;
    }
    judgedAt = newest.now();
    situation = newest;
    Duration delay = newest.assessment().delay().total();
    worstDelay = delay.compareTo(worstDelay) > 0 ? delay : worstDelay;
    peak = peak.orAtLeast(newest.network().demand());
    stretchPeak = stretchPeak.orAtLeast(newest.network().demand());
  }

  void add(Decision decision) {
    advice = decision.kind() == Decision.Kind.ADVICE ? decision : null;
    if (decision.kind() == Decision.Kind.RESCALE || decision.kind() == Decision.Kind.UNDO) {
      rescales++;
    }
  }

  /** With no objective, a job is also late while it falls behind. */
  static boolean isLate(Situation situation) {
    return situation.assessment().delay().total().compareTo(situation.goal().bound()) > 0
        || situation.assessment().unmetDemand()
        || (situation.goal().objective().isEmpty()
            && situation.network().predict(situation.parallelism()).overloaded());
  }

  Optional<Summary> summary(List<Notice> notices) {
    if (sample == null) {
      return Optional.empty();
    }
    Optional<Situation> last = Optional.ofNullable(situation);
    return Optional.of(
        new Summary(
            sample.snapshot(),
            last.map(it -> it.assessment().delay()),
            Units.duration(seconds),
            rescales,
            share(lateSeconds, judgedSeconds),
            worstDelay,
            slotSeconds / 3600,
            slotsFor(peak),
            advice(),
            notices));
  }

  Optional<Decision> advice() {
    return Optional.ofNullable(advice);
  }

  /** At the newest sample, if it is known. */
  Optional<Rate> load() {
    return Optional.ofNullable(sample).flatMap(Sample::reading).map(Sample.Reading::arrivals);
  }

  /** Begins the first stretch, or the next if the present one is over. */
  void turnStretch(Instant now) {
    if (mark == null || Duration.between(mark.at, now).abs().compareTo(Stretch.LENGTH) >= 0) {
      mark = new Mark(now, seconds, slotSeconds, judgedSeconds, lateSeconds, rescales);
      stretchPeak = situation == null ? peak : situation.network().demand();
    }
  }

  Optional<Stretch> stretch() {
    return Optional.ofNullable(mark)
        .map(
            since ->
                new Stretch(
                    since.at,
                    Units.duration(seconds - since.seconds),
                    rescales - since.rescales,
                    (slotSeconds - since.slotSeconds) / 3600,
                    share(lateSeconds - since.lateSeconds, judgedSeconds - since.judgedSeconds),
                    slotsFor(stretchPeak)));
  }

  private static OptionalDouble share(double part, double whole) {
    return whole > 0 ? OptionalDouble.of(part / whole) : OptionalDouble.empty();
  }

  private OptionalInt slotsFor(Demand demand) {
    if (situation == null) {
      return OptionalInt.empty();
    }
    JobModel model = situation.model();
    return OptionalInt.of(
        new Sizing(model.under(demand), situation.pinned())
            .within(situation.goal().bound(), Sizing.HEADROOM)
            .slots(model.graph()));
  }
}
