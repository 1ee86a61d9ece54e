package io.millrace.bench.autopilot;

import io.millrace.bench.autopilot.jobs.SteppedJob;
import io.millrace.bench.figure.Benchmark;
import io.millrace.bench.figure.Figure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code ./bench autopilot}. docs/benchmarks-autopilot.md gives the method. */
@Command(
    name = "autopilot",
    mixinStandardHelpOptions = true,
    description = "Recovery from a fourfold step in load, live beside Apache's autoscaler.")
public final class AutopilotBenchmark extends Benchmark {
  @Option(
      names = "--only",
      paramLabel = "JOB",
      description = "Runs only: ${COMPLETION-CANDIDATES}.")
  private @Nullable SteppedJob only;

  @Option(names = "--controller", description = "Runs only: ${COMPLETION-CANDIDATES}.")
  private @Nullable Side controller;

  @Option(names = "--timings", description = "Only times a decision and ./millrace --help.")
  private boolean timingsOnly;

  @Option(
      names = "--apache",
      paramLabel = "KEY=VALUE",
      description = "Changes a job.autoscaler setting of the peer, as in metrics.window=5s.")
  private Map<String, String> apacheSettings = new HashMap<>();

  @Option(names = "--trace", description = "Prints each trial second by second.")
  private boolean trace;

  private enum Side {
    MILLRACE,
    APACHE;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  @Override
  protected List<Figure> measure() throws Exception {
    if (controller != Side.APACHE) {
      HelpTime.build();
    }
    List<Figure> figures = new ArrayList<>();
    if (timingsOnly || (only == null && controller != Side.APACHE)) {
      figures.addAll(DecisionTime.measure());
      figures.add(HelpTime.measure());
    }
    for (SteppedJob job : SteppedJob.values()) {
      if (!timingsOnly && (only == null || only == job)) {
        Optional<TrialResult> ours =
            run(Side.MILLRACE, Trial.step(job, new MillraceController(true, Trial.OBJECTIVE)));
        Optional<TrialResult> surge = run(Side.MILLRACE, Trial.surge(job));
        Optional<TrialResult> peer =
            run(Side.APACHE, Trial.step(job, new ApacheController(apacheSettings)));
        figures.addAll(new Comparison(job, ours, surge, peer).figures());
      }
    }
    return figures;
  }

  private Optional<TrialResult> run(Side side, Trial trial) throws Exception {
    if (controller != null && controller != side) {
      return Optional.empty();
    }
    System.err.printf("Running %s for %d s.%n", trial.name(), trial.seconds());
    TrialResult result = trial.run();
    if (trace) {
      System.err.print(Trace.render(trial, result));
    }
    return Optional.of(result);
  }
}
