package io.millrace.scale;

import io.millrace.job.JobGraph;
import io.millrace.job.OperatorId;
import io.millrace.job.Parallelism;
import io.millrace.job.Snapshot;
import io.millrace.predict.Assessment;
import io.millrace.predict.JobModel;
import io.millrace.predict.Load;
import io.millrace.predict.Network;
import io.millrace.scale.forecast.Forecaster;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;

/**
 * All that a policy or a guard may decide on.
 *
 * @param network the model under the present demand
 * @param pinned the operators that must keep their parallelism
 * @param unchangedFor how long the job has been seen at this parallelism
 */
public record Situation(
    Assessment assessment,
    Network network,
    Forecaster forecaster,
    Parallelism parallelism,
    Goal goal,
    Set<OperatorId> pinned,
    Budget budget,
    Duration unchangedFor) {

  public JobModel model() {
    return assessment.model();
  }

  public Load load() {
    return assessment.load();
  }

  public Snapshot snapshot() {
    return model().snapshot();
  }

  public JobGraph graph() {
    return model().graph();
  }

  /** Whether more arrived in the newest interval than the job can take. */
  public boolean overloadedLately() {
    return model().predict(load().latest(), parallelism).overloaded();
  }

  public Instant now() {
    return snapshot().at();
  }
}
