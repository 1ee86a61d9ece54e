package io.millrace.predict;

import io.millrace.job.Activity;
import io.millrace.job.Interval;
import io.millrace.job.Operator;
import io.millrace.predict.Cycles.Work;
import java.time.Instant;
import java.util.Optional;

/** Learns one operator's model, starting from what was known of it. */
final class OperatorLearner {
  private static final double SURPRISE = 0.25;

  /** At saturation throughput is capacity, so a smaller error already means that it has moved. */
  private static final double SURPRISE_WHEN_SATURATED = 0.1;

  /** The share of an interval by which busy time is off, from waits that are booked late. */
  private static final double BUSY_NOISE = 0.1;

  /** Above this share of time in garbage collection, busy time is not the records' cost. */
  private static final double THRASHING = 0.3;

  /** How many samples after a rescale, and how much load, make a cost fit for comparison. */
  private static final int SAMPLES_TO_COMPARE = 6;

  private static final double BUSY_TO_COMPARE = 0.3;
  private static final double CEILING_BROKEN = 1.1;

  private record Cost(int parallelism, double seconds) {}

  private final Operator operator;
  private final boolean sink;
  private final Cycles cycles = new Cycles();
  private final Ratio selectivity = new Ratio();
  private final Ratio recordBytes = new Ratio();
  private final SkewLearner skew = new SkewLearner();
  private final Readers readers;
  private Ratio cost = new Ratio();
  private int parallelism;
  private Optional<Cost> comparable = Optional.empty();
  private Contention contention;
  private Optional<Ceiling> ceiling;
  private OperatorModel model;

  OperatorLearner(Operator operator, boolean sink, OperatorModel known) {
    this.operator = operator;
    this.sink = sink;
    readers = new Readers(known);
    contention = known.contention();
    ceiling = known.ceiling();
    model = known;
  }

  OperatorModel model() {
    return model;
  }

  /** Whether it is a source that cannot fetch any faster. */
  boolean starved() {
    return readers.starved();
  }

  void interrupt() {
    cycles.interrupt();
  }

  /** Records that more subtasks gave nothing, which says nothing about contention. */
  void cap(Ceiling found) {
    ceiling = Optional.of(found);
    contention = Contention.NONE;
    comparable = Optional.empty();
  }

  /**
   * @param blocked whether a consumer may have held the operator back
   * @param queue the one before the operator; a source has none
   * @param units see {@link JobModel#units}
   */
  void add(Interval interval, boolean blocked, Optional<InFlight> queue, int units) {
    Activity activity = interval.of(operator.id());
    double seconds = interval.seconds();
    if (activity.parallelism() != parallelism) {
      parallelism = activity.parallelism();
      cost = new Ratio();
    }
    Work work =
        new Work(
            seconds,
            activity.in() * seconds,
            activity.out() * seconds,
            activity.sum(Activity.Subtask::busy) * seconds);
    boolean silent = (sink ? work.in() : work.out()) == 0;
    cycles.add(work, silent, blocked).ifPresent(stretch -> learnFrom(stretch, activity));

    skew.add(activity, seconds, blocked, queue.map(InFlight::growth).orElse(0.0));
    if (operator.isSource()) {
      readers.add(activity, interval.to().operator(operator.id()), seconds, blocked);
    } else {
      double bytes = activity.sum(Activity.Subtask::bytesIn);
      if (bytes > 0) {
        recordBytes.add(bytes, activity.in(), Double.POSITIVE_INFINITY);
      }
    }
    Instant now = interval.to().at();
    ceiling =
        ceiling.filter(
            it ->
                now.isBefore(it.until())
                    && activity.in() <= CEILING_BROKEN * it.rate().perSecond());
    double inputShare = queue.map(InFlight::share).orElse(1.0);
    model = assemble(silent && !blocked && activity.saturated(), inputShare, units);
  }

  private void learnFrom(Work stretch, Activity activity) {
    if (stretch.in() == 0) {
      return;
    }
    selectivity.add(stretch.out(), stretch.in(), SURPRISE * stretch.out());
    if (Double.isNaN(stretch.busy()) || (activity.gcShare() > THRASHING && model.settled())) {
      return;
    }
    double surprise = activity.saturated() ? SURPRISE_WHEN_SATURATED : SURPRISE;
    double noise = Math.max(surprise * stretch.busy(), BUSY_NOISE * Math.max(1, stretch.seconds()));
    cost.add(stretch.busy(), stretch.in(), noise);
    if (cost.samples() >= SAMPLES_TO_COMPARE) {
      compare(stretch.busy() / stretch.seconds() / parallelism >= BUSY_TO_COMPARE);
    }
  }

  /** Holds the cost at this parallelism against the cost at the one before. */
  private void compare(boolean loaded) {
    if (!loaded || cost.value() == 0 || ceiling.isPresent()) {
      comparable = Optional.empty();
      return;
    }
    Cost now = new Cost(parallelism, cost.value());
    if (comparable.isPresent() && comparable.get().parallelism() != parallelism) {
      Cost before = comparable.get();
      contention =
          contention.after(before.parallelism(), parallelism, now.seconds() / before.seconds());
    }
    comparable = Optional.of(now);
  }

  /**
   * Until a fair stretch has been seen, the stretch under way stands in: enough to grow by, never
   * to shrink by. So it does for an operator that is overloaded between two bursts.
   */
  private OperatorModel assemble(boolean overloadedInSilence, double inputShare, int units) {
    Work pending = cycles.pending();
    boolean settled = model.settled() || cost.samples() > 0;
    double provisional = pending.in() > 0 ? Math.max(0, pending.busy()) / pending.in() : Double.NaN;
    double measured = cost.orElse(settled ? Double.NaN : provisional);
    if (overloadedInSilence && provisional > model.cost()) {
      measured = provisional;
    }
    boolean guessSelectivity = selectivity.samples() == 0 && !settled && pending.out() > 0;
    return new OperatorModel(
        Double.isNaN(measured) ? model.cost() : measured,
        Double.isNaN(measured) ? model.measuredAt() : parallelism,
        readers.fetchCost(),
        guessSelectivity && pending.in() > 0
            ? pending.out() / pending.in()
            : selectivity.orElse(model.selectivity()),
        inputShare,
        recordBytes.orElse(model.recordBytes()),
        cycles.burstOr(model.burst()),
        readers.partitions(),
        skew.skewOr(model.skew(), units),
        contention,
        ceiling,
        settled);
  }
}
