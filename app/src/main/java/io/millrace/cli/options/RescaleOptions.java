package io.millrace.cli.options;

import io.millrace.error.BadInput;
import io.millrace.scale.Bounds;
import io.millrace.scale.Goal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** When and how far a job may be rescaled, live or in a replay, which {@link Settings} reads. */
public final class RescaleOptions {
  @Option(
      names = "--rescales-per-day",
      paramLabel = "N",
      description = "Each job's budget of rescales (default: ${DEFAULT-VALUE}).")
  int perDay = Goal.DEFAULT_RESCALES_PER_DAY;

  @Mixin QuietOption quiet = new QuietOption();
  @Mixin PinOption pin = new PinOption();

  @Option(
      names = "--unpin",
      paramLabel = "OPERATOR",
      description = "Release an operator that Millrace has pinned, or 'all'. May be repeated.")
  List<String> unpin = new ArrayList<>();

  @Option(
      names = "--min-parallelism",
      paramLabel = "N",
      description = "Scale no operator down below this.")
  private int minParallelism = Bounds.NONE.minParallelism();

  @Option(
      names = "--max-step-down",
      paramLabel = "PERCENT",
      description = "The most of an operator's subtasks that one rescale takes away, such as 25%%.")
  private String maxStepDown = "100%";

  @Option(
      names = "--max-job-slots",
      paramLabel = "N",
      description = "The most slots that each job may have.")
  private @Nullable Integer maxJobSlots;

  /** Those that the command line pins or unpins. A file's may be meant for other jobs. */
  public List<String> operatorsGiven() {
    return Stream.concat(pin.given().stream(), unpin.stream()).toList();
  }

  Bounds bounds() {
    if (!maxStepDown.matches("([1-9]\\d?|100) ?%")) {
      throw new BadInput(
          "--max-step-down must be a whole percentage from 1% to 100%, such as 25%.");
    }
    return new Bounds(
        Positive.count("--min-parallelism", minParallelism).orElseThrow(),
        Integer.parseInt(maxStepDown.replaceAll("\\D", "")) / 100.0,
        Positive.count("--max-job-slots", maxJobSlots));
  }
}
