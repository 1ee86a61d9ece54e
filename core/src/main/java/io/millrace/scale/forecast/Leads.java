package io.millrace.scale.forecast;

/** The stretches of the future that are forecast, each about a quarter longer than the last. */
public final class Leads {
  private static final int[] ENDS = {
    1, 2, 3, 5, 7, 10, 14, 19, 25, 33, 43, 56, 72, 92, 118, 150, 190, 240, 300, 380, 480
  };

  public static final int COUNT = ENDS.length;

  private Leads() {}

  /** The seconds from now at which a stretch begins. */
  public static double start(int lead) {
    return 60.0 * firstMinute(lead);
  }

  public static double end(int lead) {
    return 60.0 * endMinute(lead);
  }

  public static double middle(int lead) {
    return (start(lead) + end(lead)) / 2;
  }

  /** The stretch that holds a second, or else the last. */
  static int holding(double second) {
    int lead = 0;
    while (lead < COUNT - 1 && end(lead) < second) {
      lead++;
    }
    return lead;
  }

  static int firstMinute(int lead) {
    return lead == 0 ? 0 : ENDS[lead - 1];
  }

  static int endMinute(int lead) {
    return ENDS[lead];
  }
}
