package io.millrace.bench.autopilot;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * How well a controller's estimates matched the delay at the sink in one phase of a trial. An
 * estimate is left out when nothing reached the sink in the 250 ms around it.
 */
record Accuracy(int estimates, int close) {
  private static final double RELATIVE_TOLERANCE = 0.2;
  private static final long ABSOLUTE_TOLERANCE_MILLIS = 250;

  /** Which way the measured delay is moving. The estimates have no say in it. */
  enum Phase {
    STEADY,
    BUILDING,
    DRAINING;

    /** Compares the seconds on either side. If one of them had no output, a backlog was growing. */
    static Phase at(Instant time, MeasuredDelay delay) {
      Optional<Duration> before = delay.around(time.minusSeconds(1));
      Optional<Duration> after = delay.around(time.plusSeconds(1));
      if (before.isEmpty() || after.isEmpty()) {
        return BUILDING;
      }
      long change = after.get().minus(before.get()).toMillis();
      if (Math.abs(change) <= ABSOLUTE_TOLERANCE_MILLIS) {
        return STEADY;
      }
      return change > 0 ? BUILDING : DRAINING;
    }
  }

  static Accuracy of(TrialResult result, Phase phase) {
    MeasuredDelay delay = result.delay();
    List<Boolean> verdicts =
        result.estimates().stream()
            .filter(estimate -> estimate.at().isAfter(result.at(1)))
            .filter(estimate -> estimate.at().isBefore(result.at(result.seconds() - 1)))
            .filter(estimate -> Phase.at(estimate.at(), delay) == phase)
            .flatMap(
                estimate ->
                    delay.at(estimate.at()).map(p95 -> isClose(estimate.delay(), p95)).stream())
            .toList();
    return new Accuracy(verdicts.size(), (int) verdicts.stream().filter(close -> close).count());
  }

  Accuracy plus(Accuracy other) {
    return new Accuracy(estimates + other.estimates, close + other.close);
  }

  /** NaN when there was no estimate, which misses any target. */
  double percentClose() {
    return 100.0 * close / estimates;
  }

  private static boolean isClose(Duration estimate, Duration measured) {
    return estimate.minus(measured).abs().toMillis()
        <= Math.max(ABSOLUTE_TOLERANCE_MILLIS, RELATIVE_TOLERANCE * measured.toMillis());
  }
}
