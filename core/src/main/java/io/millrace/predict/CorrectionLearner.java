package io.millrace.predict;

import io.millrace.job.Activity;
import io.millrace.job.Interval;
import io.millrace.job.JobGraph;
import io.millrace.job.Operator;
import io.millrace.job.OperatorId;
import io.millrace.job.Parallelism;
import io.millrace.job.Snapshot;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Retrains a job's {@link Correction} as measurements arrive.
 *
 * <p>Errors on the next interval would flatter the model, because that is much like the last. So
 * its misses are those of a copy that was set aside before the run began, or a good while ago.
 */
final class CorrectionLearner {
  /** The span of the probe's percentile, less a poll that comes early. */
  private static final double SHORTEST_SECONDS = 2.7;

  private static final int OLDEST_COPY = 60;

  /** Below this, a subtask's busy time is mostly waking up, and says little of its capacity. */
  static final double LOADED = 0.25;

  private Correction correction;
  private Learned setAside;
  private int samples;
  private int samplesAtCopy;
  private @Nullable Snapshot from;

  /** What was learned of another version of the job is forgotten. */
  CorrectionLearner(JobGraph graph, Learned known) {
    correction =
        known
            .correction()
            .filter(it -> it.version() == graph.version())
            .orElseGet(() -> Correction.nothingOf(graph.version()));
    setAside = known.with(correction);
    samplesAtCopy = (int) correction.capacity().count();
    samples = samplesAtCopy;
  }

  Correction correction() {
    return correction;
  }

  /** A new run begins. */
  void interrupt(Learned learned) {
    from = null;
    putAside(learned.with(correction));
  }

  /**
   * @param learned all but this correction, including what the interval has taught
   */
  void add(Interval newest, Learned learned) {
    Snapshot start = from == null ? newest.from() : from;
    Optional<Interval> span =
        start.at().equals(newest.from().at())
            ? Optional.of(newest)
            : Interval.between(start, newest.to());
    if (span.isEmpty() || span.get().cold()) {
      from = null;
    } else if (span.get().seconds() < SHORTEST_SECONDS) {
      from = start;
    } else {
      from = null;
      correction = learn(span.get(), learned.with(correction));
      if (++samples - samplesAtCopy >= Math.min(samplesAtCopy, OLDEST_COPY)) {
        putAside(learned.with(correction));
      }
    }
  }

  private void putAside(Learned learned) {
    setAside = learned;
    samplesAtCopy = samples;
  }

  private Correction learn(Interval span, Learned learned) {
    Snapshot snapshot = span.to();
    Parallelism parallelism = snapshot.parallelism();
    Demand taken = Demand.takenIn(span);
    Network now = new JobModel(snapshot, learned).under(taken);
    Network before = new JobModel(snapshot, setAside).under(taken);
    boolean steady = !span.saturated();

    Map<OperatorId, Correction.Stage> stages = new HashMap<>();
    double busy = 0;
    double busiest = 0;
    for (Operator operator : snapshot.graph().operators()) {
      Activity activity = span.of(operator.id());
      busy += activity.sum(Activity.Subtask::busy);
      busiest = Math.max(busiest, activity.max(Activity.Subtask::busy));
      boolean timed = steady && snapshot.operator(operator.id()).probe().isPresent();
      Correction.Stage stage = seenAt(correction.stage(operator.id()), activity.parallelism());
      stages.put(operator.id(), timed ? timed(stage, operator, span, now, before) : stage);
    }

    Prediction foreseen = before.predict(parallelism);
    Fit delay = correction.delay();
    if (steady && snapshot.measuredDelay() > 0) {
      delay =
          delay.after(
              now.delayTerms(parallelism),
              snapshot.measuredDelay(),
              setAside.correction().orElseThrow().delay().learned()
                  ? foreseen.delaySeconds()
                  : Double.NaN);
    }
    double rate = taken.total().perSecond();
    return new Correction(
        correction.version(),
        stages,
        delay,
        busiest >= LOADED
            ? correction.capacity().after(foreseen.utilisation(), busiest)
            : correction.capacity(),
        correction.cores().after(rate, Cores.used(span), busy),
        rate > correction.highestRate() ? rate : correction.highestRate());
  }

  private static Correction.Stage seenAt(Correction.Stage stage, int subtasks) {
    return new Correction.Stage(
        stage.execute(),
        stage.transmission(),
        Math.min(stage.fewestSubtasks(), subtasks),
        Math.max(stage.mostSubtasks(), subtasks));
  }

  private static Correction.Stage timed(
      Correction.Stage stage, Operator operator, Interval span, Network now, Network before) {
    OperatorId id = operator.id();
    Parallelism parallelism = span.to().parallelism();
    int subtasks = parallelism.get(id);
    Station station = now.station(id);
    Station earlier = before.station(id);
    boolean foreseen = before.model().correction().stage(id).execute().learned();

    Fit execute =
        stage
            .execute()
            .afterPausable(
                station.executeTerms(subtasks),
                span.executeLatency(id),
                foreseen ? earlier.execute(subtasks) : Double.NaN);
    Fit transmission = stage.transmission();
    for (int input = 0; input < operator.entrances(); input++) {
      transmission =
          transmission.after(
              station.transmissionTerms(subtasks, station.batchOn(input, parallelism)),
              span.transmissionLatency(id, input),
              foreseen
                  ? earlier.transmission(subtasks, earlier.batchOn(input, parallelism))
                  : Double.NaN);
    }
    return new Correction.Stage(
        execute, transmission, stage.fewestSubtasks(), stage.mostSubtasks());
  }
}
