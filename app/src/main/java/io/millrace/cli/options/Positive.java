package io.millrace.cli.options;

import io.millrace.error.BadInput;

/** Checks an option that must be a finite number above zero. */
public final class Positive {
  private Positive() {}

  public static double of(String option, double value) {
    if (!(value > 0) || Double.isInfinite(value)) {
      throw new BadInput(option + " must be a number above 0.");
    }
    return value;
  }
}
