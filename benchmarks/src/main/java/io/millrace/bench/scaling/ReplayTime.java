package io.millrace.bench.scaling;

import io.millrace.bench.autopilot.Checkout;
import io.millrace.bench.figure.Figure;
import io.millrace.bench.figure.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Times the reference replay as users run it: with the JVM's start, the file and the baselines. */
final class ReplayTime {
  private static final int RUNS = 3;
  private static final String OPTIONS =
      "--capacity 500 --restart 30s --slo 60s --rescales-per-day 19 --peak 50000 --for 14d";

  private ReplayTime() {}

  static Figure measure(Path data) throws IOException, InterruptedException {
    seconds(List.of("--version")); // Builds what is stale.
    List<String> replay = new ArrayList<>(List.of("replay", Span.TAXI.file(data).toString()));
    replay.addAll(List.of(OPTIONS.split(" ")));
    double[] seconds = new double[RUNS];
    for (int run = 0; run < RUNS; run++) {
      seconds[run] = seconds(replay);
    }
    Arrays.sort(seconds);
    return new Figure(
        "speed: ./millrace replay of 14 days, s", seconds[RUNS / 2], Target.atMost(5));
  }

  private static double seconds(List<String> arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(arguments);
    command.add(0, Checkout.MILLRACE.toString());
    long start = System.nanoTime();
    Process process =
        new ProcessBuilder(command)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    return process.waitFor() == 0 ? (System.nanoTime() - start) / 1e9 : Double.NaN;
  }
}
