package io.millrace.replay;

import static java.util.Objects.requireNonNull;

import io.millrace.job.Deployment;
import io.millrace.job.JobGraph;
import io.millrace.job.Operator;
import io.millrace.job.OperatorId;
import io.millrace.job.Parallelism;
import io.millrace.predict.Demand;
import io.millrace.predict.JobModel;
import io.millrace.predict.Prediction;
import io.millrace.predict.Skew;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * All that it takes to simulate a job.
 *
 * @param pinned the operators that keep one parallelism, with that parallelism
 * @param recorded the model of a real job, for the delay that records have when no backlog waits
 */
public record Blueprint(
    JobGraph graph,
    Map<OperatorId, Mechanics> operators,
    Map<OperatorId, Integer> pinned,
    Restarts restarts,
    Metering metering,
    Optional<JobModel> recorded) {
  private static final int REFERENCE_SUBTASKS = 200;
  private static final Duration REFERENCE_STEP = Duration.ofSeconds(10);

  /** Beyond this a backlog builds, which the flow counts. */
  private static final double HIGHEST_STEADY_UTILISATION = 0.9;

  /** One operator, fed evenly from a queue, whose subtasks each handle so many records a second. */
  public static Blueprint reference(double capacity, Duration restart) {
    OperatorId id = new OperatorId("operator");
    return new Blueprint(
        new JobGraph(
            List.of(
                new Operator(id, id.value(), REFERENCE_SUBTASKS, "default", List.of(), Set.of()))),
        Map.of(id, Mechanics.linear(capacity, 1, 0, Skew.NONE)),
        Map.of(),
        Restarts.taking(restart),
        Metering.exact(REFERENCE_STEP),
        Optional.empty());
  }

  public Blueprint with(Restarts other) {
    return new Blueprint(graph, operators, pinned, other, metering, recorded);
  }

  Mechanics mechanics(OperatorId id) {
    return requireNonNull(operators.get(id));
  }

  Duration bufferTimeout() {
    return recorded.map(it -> it.snapshot().deployment().bufferTimeout()).orElse(Duration.ZERO);
  }

  int bufferBytes() {
    return recorded
        .map(it -> it.snapshot().deployment().bufferBytes())
        .orElse(Deployment.USUAL_BUFFER_BYTES);
  }

  /** The seconds that buffers, processing and short queues take, which a fluid does not have. */
  double steadyDelay(double rate, Parallelism parallelism) {
    if (recorded.isEmpty()) {
      return 0;
    }
    Demand usual = new Demand(recorded.get().learned().usualRates());
    Demand demand = usual.times(rate / usual.total().perSecond());
    Prediction prediction = recorded.get().predict(demand, parallelism);
    double excess = prediction.utilisation() / HIGHEST_STEADY_UTILISATION;
    return (excess > 1 ? recorded.get().predict(demand.times(1 / excess), parallelism) : prediction)
        .delaySeconds();
  }
}
