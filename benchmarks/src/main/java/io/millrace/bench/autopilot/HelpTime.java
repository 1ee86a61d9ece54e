package io.millrace.bench.autopilot;

import io.millrace.bench.figure.Figure;
import io.millrace.bench.figure.Target;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.Arrays;

/** How long {@code ./millrace --help} takes, launcher and JVM included. */
final class HelpTime {
  private static final int RUNS = 9;

  private HelpTime() {}

  /** Has the launcher build Millrace, if that is needed. */
  static void build() throws IOException, InterruptedException {
    runHelp();
  }

  static Figure measure() throws IOException, InterruptedException {
    double[] seconds = new double[RUNS];
    for (int run = 0; run < RUNS; run++) {
      long start = System.nanoTime();
      runHelp();
      seconds[run] = (System.nanoTime() - start) / 1e9;
    }
    Arrays.sort(seconds);
    return new Figure("./millrace --help, median, s", seconds[RUNS / 2], Target.atMost(0.7));
  }

  private static void runHelp() throws IOException, InterruptedException {
    Process help =
        new ProcessBuilder(Checkout.MILLRACE.toString(), "--help")
            .redirectOutput(Redirect.DISCARD)
            .redirectError(Redirect.INHERIT)
            .start();
    if (help.waitFor() != 0) {
      throw new IllegalStateException("./millrace --help failed; its messages are above.");
    }
  }
}
