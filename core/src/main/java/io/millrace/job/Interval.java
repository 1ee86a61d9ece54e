package io.millrace.job;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * What a job did between two snapshots, from the differences of its counters.
 *
 * @param cold whether it began right after a start, when counters and caches are still filling
 */
public record Interval(
    Snapshot from, Snapshot to, double seconds, boolean cold, Map<OperatorId, Activity> operators) {

  /**
   * The interval between two snapshots, or nothing when its rates are unknown: the job restarted,
   * or a subtask's counters are missing or were not refreshed.
   */
  public static Optional<Interval> between(Snapshot from, Snapshot to) {
    if (!sameRun(from, to)) {
      return Optional.empty();
    }
    double wallMillis = Duration.between(from.at(), to.at()).toMillis();
    double millis = Double.NaN;
    double youngest = Double.POSITIVE_INFINITY;
    for (Operator operator : to.graph().operators()) {
      SubtaskSample before = from.operator(operator.id()).subtasks().get(0);
      SubtaskSample after = to.operator(operator.id()).subtasks().get(0);
      if (!after.finished() && !Double.isNaN(after.clockMillis() - before.clockMillis())) {
        millis = after.clockMillis() - before.clockMillis();
        youngest = Math.min(youngest, before.clockMillis());
      }
    }
    if (Double.isNaN(millis)) {
      millis = wallMillis; // Legacy sources have no clock of their own.
    }
    if (millis <= 0 || wallMillis <= 0) {
      return Optional.empty();
    }

    Map<OperatorId, Activity> operators = new HashMap<>();
    for (Operator operator : to.graph().operators()) {
      OperatorId id = operator.id();
      Optional<Activity> activity = activity(from.operator(id), to.operator(id), millis);
      if (activity.isEmpty()) {
        return Optional.empty();
      }
      operators.put(id, activity.get());
    }
    return Optional.of(new Interval(from, to, millis / 1000, youngest < millis, operators));
  }

  /** Whether nothing restarted between the snapshots, so that their counters can be compared. */
  public static boolean sameRun(Snapshot from, Snapshot to) {
    if (!from.deployment().id().equals(to.deployment().id())
        || !from.deployment().runningSince().equals(to.deployment().runningSince())
        || !from.graph().equals(to.graph())) {
      return false;
    }
    for (Operator operator : to.graph().operators()) {
      List<SubtaskSample> before = from.operator(operator.id()).subtasks();
      List<SubtaskSample> after = to.operator(operator.id()).subtasks();
      if (before.size() != after.size()) {
        return false;
      }
      for (int i = 0; i < after.size(); i++) {
        if (before.get(i).attempt() != after.get(i).attempt()
            || after.get(i).recordsIn() < before.get(i).recordsIn()) {
          return false;
        }
      }
    }
    return true;
  }

  public Activity of(OperatorId id) {
    return requireNonNull(operators.get(id));
  }

  /** Whether some subtask never ran out of records, so that the job was in no steady state. */
  public boolean saturated() {
    return operators.values().stream().anyMatch(Activity::saturated);
  }

  /** The share of their cores that an operator's TaskManagers used; NaN when unknown. */
  public double coreShare(OperatorId id) {
    Optional<Jvm.Cpu> before = from.operator(id).jvm().cpu();
    Optional<Jvm.Cpu> after = to.operator(id).jvm().cpu();
    return before.isEmpty() || after.isEmpty()
        ? Double.NaN
        : (after.get().seconds() - before.get().seconds()) / seconds / after.get().cores();
  }

  /** The mean seconds that the probe saw a record run in an operator; NaN when unknown. */
  public double executeLatency(OperatorId id) {
    return mean(id, probe -> Optional.of(probe.execute()));
  }

  /** The mean seconds that the probe saw a record take to an operator, by one of its inputs. */
  public double transmissionLatency(OperatorId id, int input) {
    return mean(id, probe -> probe.transmissions().stream().skip(input).findFirst());
  }

  private double mean(OperatorId id, Function<ProbeSample, Optional<ProbeSample.Total>> total) {
    Optional<ProbeSample.Total> before = from.operator(id).probe().flatMap(total);
    Optional<ProbeSample.Total> after = to.operator(id).probe().flatMap(total);
    return before.flatMap(it -> after.map(now -> now.meanSince(it))).orElse(Double.NaN);
  }

  private static Optional<Activity> activity(
      OperatorSample from, OperatorSample to, double millis) {
    List<Activity.Subtask> subtasks = new ArrayList<>(to.subtasks().size());
    for (int i = 0; i < to.subtasks().size(); i++) {
      Activity.Subtask subtask = subtask(from.subtasks().get(i), to.subtasks().get(i), millis);
      if (!Double.isFinite(subtask.in() + subtask.out())) {
        return Optional.empty();
      }
      subtasks.add(subtask);
    }
    double gcShare = (to.jvm().gcMillis() - from.jvm().gcMillis()) / millis;
    return Optional.of(new Activity(subtasks, gcShare));
  }

  private static Activity.Subtask subtask(SubtaskSample from, SubtaskSample to, double jobMillis) {
    if (to.finished()) {
      return new Activity.Subtask(0, 0, 0, 0, 1, 0, 0, 0, 0);
    }
    double own = to.clockMillis() - from.clockMillis();
    double millis = Double.isNaN(own) ? jobMillis : own;
    double perSecond = millis > 0 ? 1000 / millis : Double.NaN;
    return new Activity.Subtask(
        (to.recordsIn() - from.recordsIn()) * perSecond,
        (to.recordsOut() - from.recordsOut()) * perSecond,
        (to.bytesIn() - from.bytesIn()) * perSecond,
        (to.busyMillis() - from.busyMillis()) / millis,
        (to.idleMillis() - from.idleMillis()) / own,
        (to.backPressuredMillis() - from.backPressuredMillis()) / millis,
        to.backlog(),
        (to.backlog() - from.backlog()) * perSecond,
        to.recordsIn() + (Double.isNaN(to.backlog()) ? 0 : to.backlog()));
  }
}
