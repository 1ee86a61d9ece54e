package io.millrace.cli.options;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The limit on slots, which {@link Settings} reads. */
public final class SlotsOption {
  @Option(
      names = "--max-slots",
      paramLabel = "N",
      description = "The most slots that the jobs may have together.")
  @Nullable Integer most;
}
