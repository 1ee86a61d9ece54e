package io.millrace.cli.options;

import io.millrace.error.BadInput;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Checks an option that must be a finite number above zero. */
public final class Positive {
  private Positive() {}

  public static double of(String option, double value) {
    if (!(value > 0) || Double.isInfinite(value)) {
      throw new BadInput(option + " must be a number above 0.");
    }
    return value;
  }

  /** A count that need not be given. */
  static OptionalInt count(String option, @Nullable Integer value) {
    if (value != null && value < 1) {
      throw new BadInput(option + " must be at least 1.");
    }
    return value == null ? OptionalInt.empty() : OptionalInt.of(value);
  }
}
