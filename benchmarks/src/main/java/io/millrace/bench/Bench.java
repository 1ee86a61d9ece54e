package io.millrace.bench;

import io.millrace.bench.autopilot.AutopilotBenchmark;
import io.millrace.bench.commands.CommandsBenchmark;
import io.millrace.bench.compression.CompressionBenchmark;
import io.millrace.bench.faults.FaultsBenchmark;
import io.millrace.bench.prediction.PredictionBenchmark;
import io.millrace.bench.scaling.ScalingBenchmark;
import io.millrace.bench.splitting.SplittingBenchmark;
import io.millrace.bench.windows.WindowsBenchmark;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Entry point of {@code ./bench}. */
@Command(
    name = "bench",
    description = "Measures Millrace and its peers side by side, in one run.",
    mixinStandardHelpOptions = true,
    subcommands = {
      AutopilotBenchmark.class,
      ScalingBenchmark.class,
      FaultsBenchmark.class,
      WindowsBenchmark.class,
      SplittingBenchmark.class,
      CompressionBenchmark.class,
      CommandsBenchmark.class,
      PredictionBenchmark.class
    })
public final class Bench {
  private Bench() {}

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Bench()).setCaseInsensitiveEnumValuesAllowed(true).execute(args));
  }
}
