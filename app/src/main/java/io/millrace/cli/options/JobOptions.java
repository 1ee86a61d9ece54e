package io.millrace.cli.options;

import io.millrace.error.BadInput;
import io.millrace.scale.Goal;
import io.millrace.scale.guard.SlotPool;
import io.millrace.scale.loop.Mode;
import io.millrace.scale.loop.Orders;
import io.millrace.scale.policy.Policies;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Optional;
import java.util.OptionalInt;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** All that can be set for one job: the keys of {@code defaults} and of each of {@code jobs}. */
public final class JobOptions {
  @Mixin private ObjectiveOption objective = new ObjectiveOption();
  @Mixin private RescaleOptions rescales = new RescaleOptions();

  @Option(
      names = "--policy",
      paramLabel = "NAME",
      description = "The scaling policy (default: ${DEFAULT-VALUE}).")
  private String policy = Policies.DEFAULT;

  @Option(
      names = "--mode",
      paramLabel = "MODE",
      description = "off, advise or apply (the default). Without --apply, 'watch' only advises.")
  private Mode mode = Mode.APPLY;

  /** Gives a command defaults of its own, which a file and the command line overrule. */
  public void preset(Duration slo, int rescalesPerDay) {
    objective.slo = slo;
    rescales.perDay = rescalesPerDay;
  }

  Orders orders(OptionalInt maxSlots, ZoneId usualZone) {
    if (rescales.perDay < 0) {
      throw new BadInput("--rescales-per-day must not be negative.");
    }
    Goal goal =
        new Goal(
            Optional.ofNullable(objective.slo),
            rescales.perDay,
            maxSlots,
            rescales.quiet.periods(usualZone),
            rescales.bounds());
    return new Orders(
        goal,
        PolicyText.parse(policy),
        mode,
        rescales.pin.operators,
        rescales.unpin,
        Optional.empty(),
        new SlotPool());
  }
}
