package io.millrace.result;

/** What may be called a saving, in a summary and on the dashboard alike. */
public final class Saving {
  /** Fewer slots than the load needs are no saving. */
  private static final double MOST_LATE_PERCENT = 5;

  /** Less than this share of what was used is within the model's error. */
  private static final double LEAST_GAIN = 0.01;

  private Saving() {}

  /** The slot-hours that Millrace has saved against those for the peak, or 0. */
  public static double earned(double forPeak, double used, int rescales, double latePercent) {
    return rescales > 0 && latePercent <= MOST_LATE_PERCENT ? clear(forPeak - used, used) : 0;
  }

  /** Some slot-hours, or 0 if they are too few to be sure of. */
  public static double clear(double spare, double used) {
    return spare >= LEAST_GAIN * used ? spare : 0;
  }
}
