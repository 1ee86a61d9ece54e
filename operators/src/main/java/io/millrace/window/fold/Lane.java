package io.millrace.window.fold;

import java.io.Serializable;

/**
 * One long of a ready-made accumulator. A double is held as its bits.
 *
 * @param value what a record contributes
 */
public record Lane<T>(Operation operation, Value<T> value) implements Serializable {
  /** Takes a lane's contribution from a record. */
  public interface Value<T> extends Serializable {
    long of(T record);
  }

  /** How two values combine. Stored state is checked against these names. */
  public enum Operation {
    COUNT(0),
    LONG_SUM(0),
    LONG_MIN(Long.MAX_VALUE),
    LONG_MAX(Long.MIN_VALUE),
    DOUBLE_SUM(Double.doubleToRawLongBits(0.0)),
    DOUBLE_MIN(Double.doubleToRawLongBits(Double.POSITIVE_INFINITY)),
    DOUBLE_MAX(Double.doubleToRawLongBits(Double.NEGATIVE_INFINITY));

    final long identity;

    Operation(long identity) {
      this.identity = identity;
    }

    long apply(long a, long b) {
      if (this == LONG_SUM || this == COUNT) {
        return a + b;
      }
      if (this == LONG_MAX || this == LONG_MIN) {
        return this == LONG_MAX ? Math.max(a, b) : Math.min(a, b);
      }
      double x = Double.longBitsToDouble(a);
      double y = Double.longBitsToDouble(b);
      return Double.doubleToRawLongBits(
          this == DOUBLE_SUM ? x + y : this == DOUBLE_MAX ? Math.max(x, y) : Math.min(x, y));
    }
  }
}
