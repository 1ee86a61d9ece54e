package io.millrace.predict;

import io.millrace.job.Activity;
import io.millrace.job.Edge;
import io.millrace.job.Interval;
import io.millrace.job.Operator;
import io.millrace.job.OperatorId;
import io.millrace.job.Snapshot;
import io.millrace.job.SubtaskSample;
import io.millrace.job.Units;
import java.time.Duration;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Counts the records in the network buffers before an operator: what its producers sent, less what
 * it took in. A backlog hides there long before a source reports it.
 *
 * <p>Flink counts a producer's output over all its consumers, so the share that comes this way is
 * learned, from intervals in which the queue cannot have changed: it stayed empty, or stayed full.
 */
final class InFlight {
  /** A measured share this close to 1 is 1: the producers send everything here. */
  private static final double WHOLE = 0.03;

  private static final double RESTING = 0.1;
  private static final double HELD_BACK = 0.1;
  private static final double SURPRISE = 0.25;

  private final Operator operator;
  private final boolean onlyConsumer;
  private final double knownShare;
  private final Ratio share = new Ratio();
  private double records;

  /** What an "empty" queue holds in buffers that wait for their time-out. It is not counted. */
  private double resting;

  private double growth;
  private double lag;
  private @Nullable Snapshot last;
  private @Nullable CarriedOver carriedOver;
  private boolean hadSlack;
  private boolean wasFull;
  private boolean seenEmpty;

  InFlight(Operator operator, boolean onlyConsumer, double knownShare) {
    this.operator = operator;
    this.onlyConsumer = onlyConsumer;
    this.knownShare = knownShare;
  }

  double records() {
    return records;
  }

  /** How many records have been sent here since the oldest that still waits, in any subtask. */
  double lag() {
    return lag;
  }

  /** The records a second by which the queue grew in the last interval. */
  double growth() {
    return growth;
  }

  double share() {
    double measured = share.orElse(knownShare);
    return measured > 1 - WHOLE ? 1 : measured;
  }

  /** Starts counting from the totals of a new run. */
  void restart(Snapshot first) {
    double taken = total(first, operator.id(), SubtaskSample::recordsIn);
    // An unaligned checkpoint brings the queue back, and no producer counts it as sent again.
    double restored = first.checkpoints().unaligned() ? queuedAtRestart(first) : 0;
    boolean countable = onlyConsumer || share() == 1;
    records = countable ? Math.max(0, restored + sentSoFar(first) - taken) : restored;
    int before = last == null ? 0 : subtasks(last);
    boolean stays = restored > 0 && subtasks(first) > before && !operator.isFedBy(Edge.Kind.HASH);
    carriedOver = stays ? new CarriedOver(restored / before, before) : null;
    hadSlack = false;
    wasFull = false;
  }

  /** Whether a subtask had no slack in the last interval, so that records queued for it. */
  boolean isQueuing() {
    return !hadSlack;
  }

  /**
   * @param blocked whether a consumer may have held the operator back
   */
  void add(Interval interval, boolean blocked) {
    Activity own = interval.of(operator.id());
    double sent = Inflow.of(operator, from -> interval.of(from).out()).total(own.parallelism());
    // A subtask that seldom gets a record seems to have no slack, until Flink books its wait.
    boolean stuck = blocked || (own.in() == 0 && records > resting);
    double working = stuck ? 0 : Math.max(Double.MIN_VALUE, own.max(Activity.Subtask::in) / 2);
    double saturated = own.sum(it -> it.saturated() && it.in() >= working ? it.total() : 0);
    boolean slack = saturated == 0;
    boolean full = !slack && !onlyConsumer && producersHeldBack(interval);
    boolean stayedEmpty = slack && hadSlack;
    boolean stayedFull = full && wasFull;
    // Debloating resizes full buffers, so those stand in only until an empty queue has been seen.
    seenEmpty |= stayedEmpty && sent > 0;
    if ((stayedEmpty || (stayedFull && !seenEmpty)) && sent > 0 && !onlyConsumer) {
      share.add(own.in(), sent, SURPRISE * own.in());
    }
    // An error in a learned share would add up for as long as the queue is full.
    growth = stayedFull && share() < 1 ? 0 : share() * sent - own.in();
    boolean ranDry = slack && growth <= 0;
    records = Math.max(0, (stayedEmpty || ranDry ? 0 : records) + growth * interval.seconds());
    if (stayedEmpty && growth <= RESTING * own.in()) {
      resting = own.in() * Units.seconds(interval.to().deployment().bufferTimeout()) / 2;
    }
    hadSlack = slack;
    wasFull = full;
    last = interval.to();

    OptionalDouble slowestOld =
        own.subtasks().stream()
            .limit(carriedOver == null ? 0 : carriedOver.subtasks())
            .filter(Activity.Subtask::saturated)
            .mapToDouble(Activity.Subtask::total)
            .min();
    if (carriedOver != null && slowestOld.isPresent()) {
      lag = carriedOver.lag(slowestOld.getAsDouble(), share() * sentSoFar(last), own.parallelism());
    } else {
      carriedOver = null;
      // The queue waits for the subtasks with no slack, and holds only their share of the input.
      lag =
          saturated > 0
              ? resting + records * own.sum(Activity.Subtask::total) / saturated
              : records;
    }
  }

  /** The queue went on growing from the last snapshot until the job was stopped. */
  private double queuedAtRestart(Snapshot first) {
    if (last == null) {
      return 0;
    }
    double ranMillis = first.operator(operator.id()).subtasks().get(0).clockMillis();
    double unseen =
        Units.seconds(Duration.between(last.at(), first.at()))
            - ranMillis / 1000
            - Units.seconds(first.deployment().lastPause().orElse(Duration.ZERO));
    boolean rescaled = unseen > 0 && !first.parallelism().equals(last.parallelism());
    return Math.max(0, records + (rescaled ? growth * unseen : 0));
  }

  private double sentSoFar(Snapshot snapshot) {
    return Inflow.of(operator, from -> total(snapshot, from, SubtaskSample::recordsOut))
        .total(subtasks(snapshot));
  }

  private int subtasks(Snapshot snapshot) {
    return snapshot.operator(operator.id()).subtasks().size();
  }

  private boolean producersHeldBack(Interval interval) {
    return operator.inputs().stream()
        .anyMatch(it -> interval.of(it.from()).max(Activity.Subtask::backPressured) > HELD_BACK);
  }

  private static double total(
      Snapshot snapshot, OperatorId id, ToDoubleFunction<SubtaskSample> counter) {
    return snapshot.operator(id).subtasks().stream().mapToDouble(counter).sum();
  }
}
