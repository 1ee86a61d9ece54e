package io.millrace.web.view;

import io.millrace.store.Excerpt;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A job's load, delay and slots as the columns of a chart. A row of nulls marks a gap. */
record Curves(
    List<Double> at,
    List<@Nullable Float> rate,
    List<@Nullable Float> delaySeconds,
    List<@Nullable Integer> slots) {

  private static final double SHORTEST_GAP_SECONDS = 30;

  /** Old samples lie further apart than new ones, so a gap is told by the spacing around it. */
  private static final double GAP_OVER_SPACING = 4;

  static Curves of(List<Excerpt.Step> steps) {
    Curves curves =
        new Curves(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    for (int i = 0; i < steps.size(); i++) {
      Excerpt.Step step = steps.get(i);
      double at = Seconds.of(step.end());
      double around = Math.max(spacing(steps, i - 1), spacing(steps, i + 1));
      if (spacing(steps, i) > Math.max(SHORTEST_GAP_SECONDS, GAP_OVER_SPACING * around)) {
        curves.add(at - spacing(steps, i) / 2, null, null, null);
      }
      curves.add(at, known(step.arrivals()), known(step.delaySeconds()), step.slots());
    }
    return curves;
  }

  /** The seconds from the step before. */
  private static double spacing(List<Excerpt.Step> steps, int index) {
    return index < 1 || index >= steps.size()
        ? 0
        : Seconds.of(steps.get(index).end()) - Seconds.of(steps.get(index - 1).end());
  }

  private static @Nullable Float known(double value) {
    return Double.isFinite(value) ? (float) value : null;
  }

  private void add(
      double time, @Nullable Float load, @Nullable Float delay, @Nullable Integer held) {
    at.add(time);
    rate.add(load);
    delaySeconds.add(delay);
    slots.add(held);
  }
}
