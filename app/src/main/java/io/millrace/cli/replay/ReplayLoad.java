package io.millrace.cli.replay;

import io.millrace.cli.options.Durations;
import io.millrace.cli.options.Positive;
import io.millrace.error.BadInput;
import io.millrace.job.Trace;
import io.millrace.job.Units;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which part of a load is replayed, and at what scale. */
final class ReplayLoad {
  private static final long MOST_STEPS = 4_000_000;

  @Option(
      names = "--skip",
      paramLabel = "TIME",
      converter = Durations.OrZero.class,
      description = "Leave out this much at the start.")
  private Duration skip = Duration.ZERO;

  @Option(names = "--for", paramLabel = "TIME", description = "Replay at most this long.")
  private @Nullable Duration limit;

  @Option(
      names = "--peak",
      paramLabel = "N",
      description = "Scale the load so that this is the highest rate that is replayed.")
  private @Nullable Double peak;

  Trace of(Trace whole, Duration step) {
    if (whole.length().minus(skip).compareTo(step) < 0
        || (limit != null && limit.compareTo(step) < 0)) {
      throw new BadInput(
          "The load lasts %s, which leaves less than one step of %s to replay; give a longer one, or check --skip and --for."
              .formatted(Units.words(whole.length()), Units.words(step)));
    }
    Trace span = whole.span(skip, limit == null ? whole.length() : limit);
    if (span.length().dividedBy(step) > MOST_STEPS) {
      throw new BadInput(
          "A replay has at most %d steps, here of %s; choose a part with --skip and --for."
              .formatted(MOST_STEPS, Units.words(step)));
    } else if (span.peak().perSecond() == 0) {
      throw new BadInput("No records arrive in the load to replay; choose another part or file.");
    }
    return peak == null ? span : span.times(Positive.of("--peak", peak) / span.peak().perSecond());
  }
}
