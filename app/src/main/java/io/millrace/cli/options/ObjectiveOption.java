package io.millrace.cli.options;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A job's latency objective, which {@link Settings} reads. */
public final class ObjectiveOption {
  @Option(
      names = "--slo",
      paramLabel = "TIME",
      description =
          "The objective for the 95th-percentile delay from arrival at the source to the sink, such"
              + " as 2s. Without it, the goal is to keep up.")
  @Nullable Duration slo;
}
