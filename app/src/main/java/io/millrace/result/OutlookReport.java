package io.millrace.result;

import io.millrace.job.JobGraph;
import io.millrace.job.JobKey;
import io.millrace.job.Operator;
import io.millrace.job.Units;
import io.millrace.predict.Network;
import io.millrace.predict.Outlook;
import io.millrace.predict.Prediction;
import io.millrace.predict.Station;
import io.millrace.predict.learn.Estimate;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a job will do at a rate and a parallelism. Rates are records a second.
 *
 * @param delaySeconds the 95th percentile; null when the job is overloaded
 * @param extrapolates the conditions that the job has not been seen under
 */
public record OutlookReport(
    String job,
    double rate,
    int slots,
    boolean overloaded,
    @Nullable Range delaySeconds,
    @Nullable Double sloSeconds,
    @Nullable Boolean meetsSlo,
    Range sustainableRate,
    String bottleneck,
    double utilisation,
    List<Part> operators,
    List<String> extrapolates,
    List<String> notes) {

  /** A prediction with its 90% interval. */
  public record Range(double predicted, double low, double high) {
    static Range of(Estimate estimate) {
      return new Range(estimate.value(), estimate.low(), estimate.high());
    }
  }

  /**
   * One operator.
   *
   * @param sustainableRate the job's input at which this operator is full
   * @param delaySeconds what it adds to the 95th percentile; the two times after it are means
   */
  public record Part(
      String name,
      String handle,
      int parallelism,
      double rate,
      double utilisation,
      double sustainableRate,
      double delaySeconds,
      double transmissionSeconds,
      double executeSeconds) {}

  public static OutlookReport of(JobKey job, Outlook outlook, Optional<Duration> slo) {
    JobGraph graph = outlook.network().model().graph();
    Prediction prediction = outlook.prediction();
    Optional<Double> objective = slo.map(Units::seconds);
    List<Part> parts = graph.operators().stream().map(it -> part(it, outlook)).toList();
    return new OutlookReport(
        job.name(),
        prediction.rate().perSecond(),
        outlook.parallelism().slots(graph),
        prediction.overloaded(),
        outlook.delay().map(Range::of).orElse(null),
        objective.orElse(null),
        objective.map(seconds -> prediction.delaySeconds() <= seconds).orElse(null),
        Range.of(outlook.capacity()),
        graph.handle(prediction.bottleneck()),
        prediction.utilisation(),
        parts,
        outlook.extrapolations(),
        notes(outlook, parts));
  }

  private static Part part(Operator operator, Outlook outlook) {
    Network network = outlook.network();
    Station station = network.station(operator.id());
    int subtasks = outlook.parallelism().get(operator.id());
    double utilisation = station.utilisation(subtasks);
    return new Part(
        operator.name(),
        network.model().graph().handle(operator.id()),
        subtasks,
        station.demand(subtasks),
        utilisation,
        network.demand().total().perSecond() / utilisation,
        network.delay(operator, subtasks, outlook.parallelism()),
        outlook.transmission(operator).value(),
        outlook.execute(operator).value());
  }

  private static List<String> notes(Outlook outlook, List<Part> parts) {
    List<String> notes = new ArrayList<>();
    if (outlook.isShortOfCores()) {
      notes.add("The cluster's cores are the limit, so more subtasks would not raise it.");
    }
    List<String> unknown =
        parts.stream().filter(it -> Double.isNaN(it.utilisation())).map(Part::handle).toList();
    if (!unknown.isEmpty()) {
      notes.add("Left out, because their load is not known: " + String.join(", ", unknown) + ".");
    }
    if (!outlook.delayIsCalibrated() && !outlook.prediction().overloaded()) {
      notes.add("No delay was measured, so it and its interval are theory; the probe measures it.");
    }
    return notes;
  }
}
