package io.millrace.cli.brake;

import java.time.Duration;
import picocli.CommandLine.Option;

/** How long a command waits for Flink. */
final class WaitOption {
  @Option(
      names = "--wait",
      paramLabel = "TIME",
      description = "How long to wait for rescales to go through (default: 5m).")
  Duration time = Duration.ofMinutes(5);
}
