package io.millrace.predict.compare;

import io.millrace.job.Interval;
import io.millrace.job.Recording;
import io.millrace.job.Snapshot;
import io.millrace.predict.Demand;
import io.millrace.predict.JobLearner;
import io.millrace.predict.JobModel;
import io.millrace.predict.Learned;
import io.millrace.predict.Outlook;
import io.millrace.predict.compare.Comparison.Case;
import io.millrace.predict.learn.Dataset;
import io.millrace.predict.learn.Estimate;
import io.millrace.predict.learn.Learner;
import io.millrace.predict.learn.Model;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The autopilot's model as a learner. It watches the runs of the training rows again, up to the
 * last of those rows. Of a tested row it is told only the input rate and the parallelism.
 */
record JobModelLearner(Recording recording, List<Case> cases, Quantity quantity)
    implements Learner {
  /** A score needs a number, so a job that is wrongly taken for overloaded gets this load. */
  private static final double NEARLY_FULL = 0.95;

  @Override
  public Model train(Dataset data) {
    Map<Instant, Instant> ends = new HashMap<>();
    for (int row = 0; row < data.size(); row++) {
      Snapshot end = cases.get(Comparison.numberOf(data.row(row))).row().interval().to();
      ends.put(end.deployment().runningSince(), end.at());
    }
    List<Snapshot> watched =
        recording.snapshots().stream()
            .filter(
                it ->
                    !it.at()
                        .isAfter(ends.getOrDefault(it.deployment().runningSince(), Instant.MIN)))
            .toList();
    Learned learned = JobLearner.learnFrom(watched);
    return features -> predict(learned, cases.get(Comparison.numberOf(features)));
  }

  private Estimate predict(Learned learned, Case tested) {
    Interval interval = tested.row().interval();
    JobModel model = new JobModel(interval.to(), learned);
    Demand demand = Demand.takenIn(interval);
    double utilisation = model.predict(demand, interval.to().parallelism()).utilisation();
    Demand steady = utilisation < 1 ? demand : demand.times(NEARLY_FULL / utilisation);
    Outlook outlook = new Outlook(model.under(steady), interval.to().parallelism());
    Estimate seconds = quantity.predicted(outlook, tested.row().operator(), tested.edge());
    return new Estimate(
        1000 * seconds.value(), 1000 * seconds.low(), 1000 * seconds.high(), seconds.beyond());
  }
}
