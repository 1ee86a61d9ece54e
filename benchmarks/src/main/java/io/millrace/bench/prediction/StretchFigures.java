package io.millrace.bench.prediction;

import io.millrace.bench.figure.Figure;
import io.millrace.bench.figure.Target;
import io.millrace.job.Interval;
import io.millrace.job.Recording;
import io.millrace.job.Snapshot;
import io.millrace.predict.Demand;
import io.millrace.predict.JobLearner;
import io.millrace.predict.JobModel;
import io.millrace.predict.Learned;
import io.millrace.predict.Outlook;
import io.millrace.predict.learn.Estimate;
import io.millrace.predict.learn.Score;
import io.millrace.predict.learn.Score.Outcome;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Capacity and delay at a parallelism that training never saw, and at up to twice its rates. */
final class StretchFigures {
  /** A rate counts as below saturation up to this share of the throughput that was measured. */
  private static final double BELOW_SATURATION = 0.85;

  /** A job that was wrongly taken for overloaded is missed by 100%, and not covered. */
  private static final Estimate WRONG = new Estimate(0, 0, 0, List.of());

  private StretchFigures() {}

  static List<Figure> measure(Recorder recorder) throws IOException {
    List<Figure> figures = new ArrayList<>();
    List<Outcome> all = new ArrayList<>();
    for (Stretch stretch : Stretch.ALL) {
      Subject subject = stretch.subject();
      Learned learned = JobLearner.learnFrom(recorder.snapshots(subject, subject.training()));
      List<Outcome> delays = new ArrayList<>();
      for (Run run : stretch.runs()) {
        List<Snapshot> snapshots = recorder.snapshots(subject, List.of(run));
        Interval overload = overload(snapshots);
        double throughput = throughput(overload);
        Estimate capacity = outlook(learned, overload).capacity();
        figures.add(
            new Figure(
                "Work that %s, %s, sustainable records/s"
                    .formatted(stretch.work(), run.parallelism()),
                capacity.value(),
                "measured",
                throughput,
                new Target("within 5%", (ours, peer) -> 0.05 * peer - Math.abs(ours - peer))));
        all.add(new Outcome(capacity, throughput));
        delays.addAll(delays(learned, snapshots, throughput));
      }
      String name = "Work that %s, p95 delay, mean error, %%".formatted(stretch.work());
      figures.add(new Figure(name, LatencyFigures.error(delays), Target.atMost(20)));
      all.addAll(delays);
    }
    String name = "Those %d delays and rates in their 90%% interval, %%".formatted(all.size());
    figures.add(new Figure(name, Score.of("", all).coveragePercent(), LatencyFigures.CALIBRATED));
    return figures;
  }

  private static List<Outcome> delays(Learned learned, List<Snapshot> snapshots, double most) {
    Instant climbed = start(snapshots).plusSeconds(Stretch.CLIMB_ENDS - 1);
    return new Recording(snapshots)
        .intervals(LatencyFigures.INTERVAL).stream()
            .filter(it -> !it.cold() && it.to().at().isBefore(climbed))
            .filter(it -> Demand.takenIn(it).total().perSecond() <= BELOW_SATURATION * most)
            .map(
                it ->
                    new Outcome(
                        outlook(learned, it).delay().orElse(WRONG), it.to().measuredDelay()))
            .toList();
  }

  /** From when the buffers are full, so that the job takes in only what it gets through. */
  private static Interval overload(List<Snapshot> snapshots) {
    Instant full = start(snapshots).plusSeconds(Stretch.CLIMB_ENDS + 5);
    List<Snapshot> late = snapshots.stream().filter(it -> it.at().isAfter(full)).toList();
    return Interval.between(late.get(0), late.get(late.size() - 1))
        .orElseThrow(() -> new IllegalStateException("The overload was not recorded."));
  }

  /**
   * At the sink, where each sentence ends as one row. A source that is held back reads in lumps.
   */
  private static double throughput(Interval overload) {
    return overload.of(overload.to().graph().find("store").get(0).id()).in();
  }

  private static Outlook outlook(Learned learned, Interval interval) {
    JobModel model = new JobModel(interval.to(), learned);
    return new Outlook(model.under(Demand.takenIn(interval)), interval.to().parallelism());
  }

  private static Instant start(List<Snapshot> snapshots) {
    return snapshots.get(0).deployment().runningSince();
  }
}
