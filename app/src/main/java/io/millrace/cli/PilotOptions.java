package io.millrace.cli;

import io.millrace.error.BadInput;
import io.millrace.scale.Goal;
import io.millrace.scale.loop.Orders;
import io.millrace.scale.policy.Policies;
import io.millrace.store.Store;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that runs the autopilot. */
final class PilotOptions {
  @Option(
      names = "--slo",
      paramLabel = "TIME",
      description = {
        "The objective for the 95th-percentile delay from arrival at the source to the sink,"
            + " such as 2s. Without it, the goal is to keep up."
      })
  @Nullable Duration slo;

  @Option(
      names = "--for",
      paramLabel = "TIME",
      description = "Stop after this long. Ctrl-C stops in the same way.")
  @Nullable Duration limit;

  @Option(
      names = "--max-slots",
      paramLabel = "N",
      description = "The most slots that a job may have.")
  private @Nullable Integer maxSlots;

  @Option(
      names = "--rescales-per-day",
      paramLabel = "N",
      description = "Each job's budget of rescales (default: ${DEFAULT-VALUE}).")
  int rescalesPerDay = Goal.DEFAULT_RESCALES_PER_DAY;

  @Option(
      names = "--pin",
      paramLabel = "OPERATOR",
      description = "Never change this operator's parallelism. May be repeated.")
  private List<String> pin = new ArrayList<>();

  @Option(
      names = "--unpin",
      paramLabel = "OPERATOR",
      description = "Release an operator that Millrace has pinned, or 'all'. May be repeated.")
  private List<String> unpin = new ArrayList<>();

  @Option(
      names = "--policy",
      paramLabel = "NAME",
      description = "The scaling policy (default: ${DEFAULT-VALUE}).")
  private String policy = Policies.DEFAULT;

  @Option(
      names = "--store",
      paramLabel = "FILE",
      description = "Where history and models are kept (default: ${DEFAULT-VALUE}).")
  private String store = "millrace.db";

  @Option(names = "--json", description = "Print the summary as JSON, and nothing else on stdout.")
  boolean json;

  Optional<Duration> limit() {
    return Optional.ofNullable(limit);
  }

  Store openStore() {
    return Store.open(store);
  }

  Orders orders(boolean apply) {
    if (maxSlots != null && maxSlots < 1) {
      throw new BadInput("--max-slots must be at least 1.");
    } else if (rescalesPerDay < 0) {
      throw new BadInput("--rescales-per-day must not be negative.");
    }
    Goal goal =
        new Goal(
            Optional.ofNullable(slo),
            rescalesPerDay,
            maxSlots == null ? OptionalInt.empty() : OptionalInt.of(maxSlots));
    String unknown =
        "There is no policy '%s'; choose from: %s."
            .formatted(policy, String.join(", ", Policies.names()));
    return new Orders(
        goal, Policies.named(policy).orElseThrow(() -> new BadInput(unknown)), apply, pin, unpin);
  }
}
