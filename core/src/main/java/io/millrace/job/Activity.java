package io.millrace.job;

import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * What an operator did during an interval.
 *
 * <p>Flink books a wait only when it ends, or every five seconds, and calls the rest busy. A
 * subtask in the middle of a long wait so looks busy in one interval and less than idle in the
 * next. The shares are left as they are, because the error then cancels in any sum.
 *
 * @param gcShare the share of time that its JVMs spent collecting garbage; NaN when unknown
 */
public record Activity(List<Subtask> subtasks, double gcShare) {
  private static final double NO_SLACK = 0.05;

  /**
   * One subtask's rates per second and shares of time. NaN is unknown.
   *
   * @param backlog the records waiting at the end of the interval
   * @param total the records that have arrived for it since its attempt began
   */
  public record Subtask(
      double in,
      double out,
      double bytesIn,
      double busy,
      double idle,
      double backPressured,
      double backlog,
      double backlogGrowth,
      double total) {

    /** Whether it never ran out of input. */
    public boolean saturated() {
      return idle < NO_SLACK;
    }
  }

  public int parallelism() {
    return subtasks.size();
  }

  public double in() {
    return sum(Subtask::in);
  }

  public double out() {
    return sum(Subtask::out);
  }

  public double backlog() {
    return sum(Subtask::backlog);
  }

  /** Whether a subtask that took in records never ran out of them. */
  public boolean saturated() {
    return max(subtask -> subtask.saturated() ? subtask.in() : 0) > 0;
  }

  public double sum(ToDoubleFunction<Subtask> value) {
    double sum = 0;
    for (Subtask subtask : subtasks) {
      sum += value.applyAsDouble(subtask);
    }
    return sum;
  }

  public double max(ToDoubleFunction<Subtask> value) {
    double max = Double.NEGATIVE_INFINITY;
    for (Subtask subtask : subtasks) {
      max = Math.max(max, value.applyAsDouble(subtask));
    }
    return max;
  }
}
