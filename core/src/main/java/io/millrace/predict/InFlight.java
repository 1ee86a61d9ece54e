package io.millrace.predict;

import io.millrace.job.Activity;
import io.millrace.job.Interval;
import io.millrace.job.Operator;
import io.millrace.job.OperatorId;
import io.millrace.job.Snapshot;
import io.millrace.job.SubtaskSample;
import java.util.function.ToDoubleFunction;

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

  private static final double HELD_BACK = 0.1;
  private static final double SURPRISE = 0.25;

  private final Operator operator;
  private final boolean onlyConsumer;
  private final double knownShare;
  private final Ratio share = new Ratio();
  private double records;
  private double growth;
  private boolean hadSlack;
  private boolean wasFull;

  InFlight(Operator operator, boolean onlyConsumer, double knownShare) {
    this.operator = operator;
    this.onlyConsumer = onlyConsumer;
    this.knownShare = knownShare;
  }

  double records() {
    return records;
  }

  /** The records a second by which the queue grew in the last interval. */
  double growth() {
    return growth;
  }

  double share() {
    double measured = share.orElse(knownShare);
    return Math.abs(measured - 1) < WHOLE ? 1 : measured;
  }

  /** Starts counting from the totals of a new run. */
  void restart(Snapshot first) {
    int parallelism = first.operator(operator.id()).subtasks().size();
    double sent =
        Inflow.of(operator, from -> total(first, from, SubtaskSample::recordsOut))
            .total(parallelism);
    double taken = total(first, operator.id(), SubtaskSample::recordsIn);
    // An unaligned checkpoint brings the queue back, and no producer counts it as sent again.
    double restored = first.checkpoints().unaligned() ? records : 0;
    boolean countable = onlyConsumer || share() == 1;
    records = countable ? Math.max(0, restored + sent - taken) : restored;
    hadSlack = false;
    wasFull = false;
  }

  void add(Interval interval) {
    Activity own = interval.of(operator.id());
    double sent = Inflow.of(operator, from -> interval.of(from).out()).total(own.parallelism());
    boolean slack = own.max(subtask -> subtask.saturated() ? 1 : 0) == 0;
    boolean full = !slack && !onlyConsumer && producersHeldBack(interval);
    boolean stayedEmpty = slack && hadSlack;
    if ((stayedEmpty || (full && wasFull)) && sent > 0 && !onlyConsumer) {
      share.add(own.in(), sent, SURPRISE * own.in());
    }
    growth = share() * sent - own.in();
    records = Math.max(0, (stayedEmpty ? 0 : records) + growth * interval.seconds());
    hadSlack = slack;
    wasFull = full;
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
