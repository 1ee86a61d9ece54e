package io.millrace.bench.autopilot;

import static java.util.stream.Collectors.joining;

import io.millrace.workload.load.Rate;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** A trial second by second, for whoever wants to know why a figure is what it is. */
final class Trace {
  private static final String ROW = "%6s %6s %5s  %-16s %8s  %s%n";

  private Trace() {}

  static String render(Trial trial, TrialResult result) {
    Rate rate = trial.rate();
    StringBuilder table =
        new StringBuilder(
            ROW.formatted(
                "second", "rate", "slots", "parallelism", "delay ms", "estimate (measured) ms"));
    for (int second = 0; second < trial.seconds(); second++) {
      Instant end = result.at(second + 1);
      table.append(
          ROW.formatted(
              second,
              Math.round(rate.perSecondAt(second)),
              result.slotsAt(end),
              result.layoutAt(end),
              millis(result.delay().inSecond(second)),
              estimates(result, result.at(second), end)));
    }
    return table.toString();
  }

  /** Each estimate, with the delay that was measured around its own instant. */
  private static String estimates(TrialResult result, Instant from, Instant to) {
    return result.estimates().stream()
        .filter(estimate -> !estimate.at().isBefore(from) && estimate.at().isBefore(to))
        .map(
            estimate ->
                "%d (%s)"
                    .formatted(
                        estimate.delay().toMillis(), millis(result.delay().at(estimate.at()))))
        .collect(joining("  "));
  }

  private static String millis(Optional<Duration> delay) {
    return delay.map(known -> Long.toString(known.toMillis())).orElse("-");
  }
}
