package io.millrace.cli.options;

import io.millrace.error.BadInput;
import io.millrace.scale.Goal;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What the user wants of a job's delay and size. */
public final class GoalOptions {
  @Option(
      names = "--slo",
      paramLabel = "TIME",
      description =
          "The objective for the 95th-percentile delay. Without it, the goal is to keep up.")
  private @Nullable Duration slo;

  @Option(names = "--max-slots", paramLabel = "N", description = "The most slots to plan for.")
  private @Nullable Integer maxSlots;

  public Goal goal(int rescalesPerDay) {
    return goal(slo, maxSlots, rescalesPerDay);
  }

  public static Goal goal(@Nullable Duration slo, @Nullable Integer maxSlots, int rescalesPerDay) {
    if (maxSlots != null && maxSlots < 1) {
      throw new BadInput("--max-slots must be at least 1.");
    } else if (rescalesPerDay < 0) {
      throw new BadInput("--rescales-per-day must not be negative.");
    }
    return new Goal(
        Optional.ofNullable(slo),
        rescalesPerDay,
        maxSlots == null ? OptionalInt.empty() : OptionalInt.of(maxSlots));
  }
}
