package io.millrace.scale;

import io.millrace.job.Units;
import java.time.Duration;
import java.time.Instant;

/**
 * The rescales that a job may still have: a token bucket that starts with one day's allowance and
 * saves up at most seven. An undo is always paid for, so the balance can fall below zero.
 */
public record Budget(double rescales, Instant at) {
  private static final int DAYS_SAVED = 7;
  private static final double DAY_SECONDS = Duration.ofDays(1).toSeconds();

  public static Budget initial(Goal goal, Instant now) {
    return new Budget(goal.rescalesPerDay(), now);
  }

  public Budget refilled(Goal goal, Instant now) {
    double days = Math.max(0, Units.seconds(Duration.between(at, now))) / DAY_SECONDS;
    double perDay = goal.rescalesPerDay();
    return new Budget(Math.min(DAYS_SAVED * perDay, rescales + days * perDay), now);
  }

  public Budget spent() {
    return new Budget(rescales - 1, at);
  }

  public Budget raisedBy(int more) {
    return new Budget(rescales + more, at);
  }
}
