package io.millrace.scale.plan;

import io.millrace.scale.plan.Needs.Stage;
import java.util.List;

/**
 * A TaskManager cut into slots. Flink puts any slot on any TaskManager, so each slot has to get by
 * on an equal part of the cores and of the heap.
 */
record Shape(Machine machine, int slots) {
  /** Lets a sum that fills a slot exactly fit, however it was rounded. */
  static final double WHOLE = 1 + 1e-9;

  /** The share of a slot's cores that a subtask takes. */
  double cores(Stage stage) {
    return stage.cores() * slots / machine.cores();
  }

  /** The share of a slot's heap that a subtask takes. */
  double heap(Stage stage) {
    return stage.heapBytes() * slots / Math.max(0, machine.taskHeapBytes());
  }

  /** Whether one subtask of each of the stages fits into one slot. */
  boolean holds(List<Stage> stages) {
    double cores = 0;
    double heap = 0;
    for (Stage stage : stages) {
      cores += cores(stage);
      heap += heap(stage);
    }
    return cores <= WHOLE && heap <= WHOLE;
  }

  int taskManagersFor(int needed) {
    return (needed + slots - 1) / slots;
  }

  /**
   * No grouping needs fewer TaskManagers. A group has an nth slot if any of its stages has n
   * subtasks, so the stages with n or more need as many nth slots as it takes to hold them.
   *
   * @param widestFirst the stages by falling parallelism
   */
  int fewestTaskManagers(List<Stage> widestFirst) {
    double cores = 0;
    double heap = 0;
    int large = 0;
    int needed = 0;
    for (int i = 0; i < widestFirst.size(); i++) {
      Stage stage = widestFirst.get(i);
      cores += cores(stage);
      heap += heap(stage);
      large += 2 * cores(stage) > WHOLE ? 1 : 0;
      int narrower = i + 1 < widestFirst.size() ? widestFirst.get(i + 1).subtasks() : 0;
      needed +=
          (stage.subtasks() - narrower)
              * Math.max(large, (int) Math.ceil(Math.max(cores, heap) / WHOLE));
    }
    return taskManagersFor(needed);
  }
}
