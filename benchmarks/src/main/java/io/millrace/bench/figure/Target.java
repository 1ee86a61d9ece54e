package io.millrace.bench.figure;

import java.math.BigDecimal;
import java.util.function.DoubleBinaryOperator;

/**
 * What a figure has to achieve. A figure that could not be measured (NaN) misses every target.
 *
 * @param label the target as the table shows it
 * @param margin from our figure and the peer's to a number that is at least zero when it is met
 */
public record Target(String label, DoubleBinaryOperator margin) {
  /** For a figure that is shown only for context. */
  public static final Target NONE = new Target("", (ours, peer) -> 0);

  public static Target ratioAtMost(double ratio) {
    return new Target("ratio <= " + plain(ratio), (ours, peer) -> ratio * peer - ours);
  }

  public static Target ratioAtLeast(double ratio) {
    return new Target("ratio >= " + plain(ratio), (ours, peer) -> ours - ratio * peer);
  }

  public static Target atMost(double limit) {
    return new Target("<= " + plain(limit), (ours, peer) -> limit - ours);
  }

  public static Target atLeast(double limit) {
    return new Target(">= " + plain(limit), (ours, peer) -> ours - limit);
  }

  private static String plain(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }
}
