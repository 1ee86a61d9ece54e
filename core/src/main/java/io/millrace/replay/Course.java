package io.millrace.replay;

import io.millrace.job.Units;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** How a replay went, step by step and in sum. */
public final class Course {
  private final Duration step;
  private final double bound;
  private final List<Change> schedule = new ArrayList<>();
  private final float[] delays;
  private final int[] slots;
  private int steps;
  private double idealSlots;

  Course(Duration step, int length, Duration bound) {
    this.step = step;
    this.bound = Units.seconds(bound);
    delays = new float[length];
    slots = new int[length];
  }

  void add(Change change) {
    schedule.add(change);
  }

  void add(int paid, double ideal, double delay) {
    slots[steps] = paid;
    delays[steps++] = (float) delay;
    idealSlots += ideal;
  }

  /** The parallelism at the start, and each change. */
  public List<Change> schedule() {
    return List.copyOf(schedule);
  }

  public int rescales() {
    return schedule.size() - 1;
  }

  public Duration length() {
    return step.multipliedBy(steps);
  }

  public double rescalesPerDay() {
    return rescales() * 86_400.0 / Units.seconds(length());
  }

  public double slotHours() {
    return machineHours(1);
  }

  /** The hours of TaskManagers with so many slots each, which are paid for whole. */
  public double machineHours(int slotsEach) {
    double machines = 0;
    for (int paid : slots) {
      machines += (paid - 1) / slotsEach + 1;
    }
    return hours(machines);
  }

  /** Slot-time beyond what the load needed at each step, as a share of that need. */
  public double waste() {
    return slotHours() / hours(idealSlots) - 1;
  }

  /** The share of steps that ended with the oldest waiting record older than the objective. */
  public double lateShare() {
    int late = 0;
    for (float delay : delays) {
      late += delay > (float) bound ? 1 : 0;
    }
    return (double) late / steps;
  }

  public Duration worstDelay() {
    double worst = 0;
    for (float delay : delays) {
      worst = Math.max(worst, delay);
    }
    return Units.duration(worst);
  }

  public int slotsIn(int index) {
    return slots[index];
  }

  /** In seconds, at the end of a step. */
  public double delayAfter(int index) {
    return delays[index];
  }

  private double hours(double stepsPaid) {
    return stepsPaid * Units.seconds(step) / 3600;
  }
}
