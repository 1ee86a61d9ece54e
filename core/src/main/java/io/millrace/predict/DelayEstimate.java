package io.millrace.predict;

import static java.util.Objects.requireNonNull;

import io.millrace.job.Activity;
import io.millrace.job.Checkpoints;
import io.millrace.job.Edge;
import io.millrace.job.Interval;
import io.millrace.job.Operator;
import io.millrace.job.OperatorId;
import io.millrace.job.Parallelism;
import io.millrace.job.Units;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Estimates the delay of a job that has no instrumentation.
 *
 * <p>Queues are first in, first out. So everything queued along a path is converted into the source
 * records that caused it, and the history of arrivals says how long ago the oldest of those came.
 * Unlike queue ÷ rate, that stays right while the rate changes and across restarts.
 *
 * @param behind the queued work, in seconds of the present arrivals
 */
record DelayEstimate(Delay delay, Duration behind) {
  /** Beyond this the queue is counted, so queueing theory need not predict it as well. */
  private static final double HIGHEST_STEADY_UTILISATION = 0.9;

  /** The slowest way to an operator, with queues in source records and the rest in seconds. */
  private record Path(
      Arrivals source,
      double backlog,
      double inFlight,
      double draining,
      double buffering,
      double processing) {

    double seconds() {
      return source.age(backlog + inFlight) + draining + buffering + processing;
    }
  }

  static DelayEstimate of(
      Interval interval, JobModel model, Load load, Map<OperatorId, InFlight> queues) {
    Network usual = model.under(load.usual());
    Network now = model.under(load.level());
    Parallelism parallelism = interval.to().parallelism();
    Map<OperatorId, Path> paths = new HashMap<>();
    Map<OperatorId, Double> delays = new HashMap<>();
    OperatorId slowest = model.graph().operators().get(0).id();
    boolean backlogKnown = true;

    for (Operator operator : model.graph().operators()) {
      OperatorId id = operator.id();
      Activity activity = interval.of(id);
      int subtasks = activity.parallelism();
      Path before;
      double queued = 0;
      double draining = 0;
      boolean counted = false;
      if (operator.isSource()) {
        backlogKnown &= !Double.isNaN(activity.backlog());
        before = new Path(load.at(id), worstBacklog(activity), 0, 0, 0, 0);
      } else {
        before = requireNonNull(paths.get(slowestInput(operator, delays)));
        InFlight queue = requireNonNull(queues.get(id));
        double perSourceRecord = usual.station(id).demand(subtasks) / before.source().usual();
        double drainTime = now.station(id).timeFor(queue.records(), subtasks);
        if (!(perSourceRecord > 0) || model.operator(id).burst() > 0) {
          draining = drainTime;
        } else if (activity.max(subtask -> subtask.saturated() ? 1 : 0) > 0) {
          queued = queue.lag() / perSourceRecord;
          counted = true;
        } else {
          // With slack, the records may have come in a burst, and be worked off in a moment.
          queued = Math.min(queue.lag() / perSourceRecord, drainTime * before.source().latest());
        }
      }
      Station station = now.station(id);
      int producers = Network.producers(operator, parallelism);
      double utilisation = Math.min(station.utilisation(subtasks), HIGHEST_STEADY_UTILISATION);
      // A counted queue already holds the records that wait in buffers.
      double buffering = counted && queued > 0 ? 0 : station.buffering(subtasks, producers);
      Path path =
          new Path(
              before.source(),
              before.backlog(),
              before.inFlight() + queued,
              before.draining() + draining,
              before.buffering() + buffering,
              before.processing() + station.processing(subtasks, producers, utilisation));
      paths.put(id, path);
      delays.put(id, path.seconds());
      slowest = path.seconds() >= requireNonNull(delays.get(slowest)) ? id : slowest;
    }
    return along(requireNonNull(paths.get(slowest)), backlogKnown, commitWait(model));
  }

  private static DelayEstimate along(Path path, boolean backlogKnown, Optional<Duration> commit) {
    double records = path.backlog() + path.inFlight();
    double backlog = path.source().age(path.backlog());
    double inFlight = path.source().age(records) - backlog + path.draining();
    Delay delay =
        new Delay(
            backlogKnown || backlog > 0 ? Optional.of(Units.duration(backlog)) : Optional.empty(),
            Units.duration(inFlight),
            Units.duration(path.buffering()),
            Units.duration(path.processing()),
            commit);
    double rate = path.source().level();
    return new DelayEstimate(
        delay, rate > 0 ? Units.duration(records / rate + path.draining()) : delay.queued());
  }

  private static OperatorId slowestInput(Operator operator, Map<OperatorId, Double> delays) {
    OperatorId slowest = operator.inputs().get(0).from();
    for (Edge input : operator.inputs()) {
      if (requireNonNull(delays.get(input.from())) > requireNonNull(delays.get(slowest))) {
        slowest = input.from();
      }
    }
    return slowest;
  }

  /** The backlog that the source would have if every reader were as far behind as the worst. */
  private static double worstBacklog(Activity source) {
    double total = source.sum(Activity.Subtask::total);
    return source.max(it -> it.backlog() > 0 ? it.backlog() * total / it.total() : 0);
  }

  private static Optional<Duration> commitWait(JobModel model) {
    Checkpoints checkpoints = model.snapshot().checkpoints();
    boolean commits =
        checkpoints.mode() != Checkpoints.Mode.OFF
            && model.graph().operators().stream().anyMatch(Operator::transactional);
    return commits
        ? Optional.of(checkpoints.interval().plus(checkpoints.duration()))
        : Optional.empty();
  }
}
