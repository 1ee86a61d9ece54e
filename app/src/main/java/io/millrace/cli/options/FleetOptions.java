package io.millrace.cli.options;

import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The limits that hold for all jobs together, which {@link Settings} reads. */
public final class FleetOptions {
  @Mixin private SlotsOption slots = new SlotsOption();

  @Option(
      names = "--max-concurrent-rescales",
      paramLabel = "N",
      description = "The most rescales that may be under way at once, among all the store's jobs.")
  private @Nullable Integer mostRescaling;

  OptionalInt maxSlots() {
    return Positive.count("--max-slots", slots.most);
  }

  int mostRescaling() {
    return Positive.count("--max-concurrent-rescales", mostRescaling).orElse(Integer.MAX_VALUE);
  }
}
