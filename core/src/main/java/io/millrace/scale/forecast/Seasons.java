package io.millrace.scale.forecast;

import java.util.ArrayDeque;
import java.util.Deque;

/** The daily and the weekly cycle. Whether the load has them shows in the weights that they get. */
final class Seasons {
  /** A step is learned this late, so that the recent past is compared with earlier days alone. */
  private static final int LATE_BINS = 15;

  private record Step(long bin, double size) {}

  private final Cycle day = new Cycle(1, 5);
  private final Cycle week = new Cycle(7, 3);
  private final Deque<Step> waiting = new ArrayDeque<>();

  void add(long bin, double step) {
    waiting.add(new Step(bin, step));
    if (waiting.size() > LATE_BINS) {
      Step due = waiting.remove();
      day.add(due.bin(), due.size());
      week.add(due.bin(), due.size());
      day.settle(day);
      week.settle(day);
    }
  }

  /**
   * Writes two inputs: the day's usual change between two epoch minutes, and what the week adds.
   */
  void change(double from, double to, double[] inputs, int at) {
    inputs[at] = day.position(to) - day.position(from);
    inputs[at + 1] = week.position(to) - week.position(from) - inputs[at];
  }
}
