package io.millrace.scale;

import io.millrace.job.JobGraph;
import io.millrace.job.Operator;
import io.millrace.job.OperatorId;
import io.millrace.job.Parallelism;
import io.millrace.job.Units;
import io.millrace.predict.JobModel;
import io.millrace.predict.Network;
import io.millrace.predict.Prediction;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the fewest subtasks for a demand, for all operators at once. */
public final class Sizing {
  /** The capacity to keep beyond the demand, for the noise in both. */
  public static final double HEADROOM = 1.15;

  /** With less headroom an operator keeps up on paper only. */
  public static final double BARELY = 1.03;

  /**
   * Subtasks beyond the bare need are added only while capacity grows at least as their number to
   * this power: by a quarter for twice as many. A hot key or a cap so stops the growth.
   */
  private static final double LEAST_ELASTICITY = 1.0 / 3;

  /** Above this, parallelism is searched in steps of 2%. */
  private static final int FINE_SEARCH = 100;

  /** The part of the total delay that one more step must remove to be worth its subtasks. */
  private static final double LEAST_DELAY_GAIN = 0.002;

  private final Network network;
  private final JobModel model;
  private final JobGraph graph;
  private final Parallelism current;
  private final Set<OperatorId> pinned;

  public Sizing(Network network, Set<OperatorId> pinned) {
    this.network = network;
    this.model = network.model();
    this.graph = model.graph();
    this.current = model.snapshot().parallelism();
    this.pinned = pinned;
  }

  /**
   * The fewest subtasks with a capacity of {@code headroom} times the demand. When one operator
   * cannot keep up at any parallelism, the others are sized for what it lets through.
   */
  public Parallelism withHeadroom(double headroom) {
    Parallelism sized = each(headroom, 1);
    double reach = 1 / network.predict(sized).utilisation();
    return reach >= 1 ? sized : each(headroom, reach);
  }

  /**
   * {@link #withHeadroom}, and then more subtasks for as long as they bring the objective closer.
   */
  public Parallelism within(Duration objective, double headroom) {
    Parallelism sized = withHeadroom(headroom);
    Prediction prediction = network.predict(sized);
    while (!prediction.overloaded() && prediction.delaySeconds() > Units.seconds(objective)) {
      Parallelism next = quicker(sized, prediction);
      if (next.equals(sized)) {
        // Out of reach: subtasks that cannot meet the objective are not worth having.
        return withHeadroom(headroom);
      }
      sized = next;
      prediction = network.predict(sized);
    }
    return sized;
  }

  /**
   * Gives operators more headroom within the slots that are paid for anyway. It is free, and spares
   * the rescale that a misjudged small operator would otherwise need.
   */
  public Parallelism padded(Parallelism sized, double headroom) {
    Map<String, Integer> slots = sized.slotsByGroup(graph);
    Map<OperatorId, Integer> padded = new HashMap<>();
    for (List<Operator> group : graph.forwardGroups()) {
      int paidFor = Integer.MAX_VALUE;
      for (Operator operator : group) {
        paidFor = Math.min(paidFor, slots.getOrDefault(operator.slotGroup(), 1));
      }
      int wanted = Math.min(size(group, BARELY, headroom), paidFor);
      group.forEach(it -> padded.put(it.id(), Math.max(sized.get(it.id()), wanted)));
    }
    return new Parallelism(padded);
  }

  /** Sizes every group, given the share of the demand that the tightest one lets through. */
  private Parallelism each(double want, double reach) {
    Map<OperatorId, Integer> sized = new HashMap<>();
    for (List<Operator> group : graph.forwardGroups()) {
      int subtasks = size(group, BARELY, want);
      if (reach < 1 && network.utilisation(group, subtasks) < 1 / reach) {
        subtasks = Math.min(subtasks, size(group, BARELY * reach, HEADROOM * reach));
      }
      for (Operator operator : group) {
        sized.put(operator.id(), subtasks);
      }
    }
    return new Parallelism(sized);
  }

  private int size(List<Operator> group, double need, double want) {
    int most = most(group);
    int best = Math.min(fewest(group), most);
    double bestScore = 0;
    boolean keepsUp = false;
    for (int subtasks = best; ; subtasks = Math.min(most, step(subtasks))) {
      double headroom = 1 / network.utilisation(group, subtasks);
      double score = headroom / Math.pow(subtasks, LEAST_ELASTICITY);
      if ((headroom >= need && !keepsUp) || score > bestScore) {
        best = subtasks;
        bestScore = score;
        keepsUp = headroom >= need;
      }
      if (headroom >= want || subtasks == most) {
        return trimmed(group, best);
      }
    }
  }

  /** Goes back over what a coarse step may have skipped: fewer subtasks that are just as good. */
  private int trimmed(List<Operator> group, int subtasks) {
    int trimmed = subtasks;
    while (trimmed > Math.max(FINE_SEARCH, fewest(group))
        && network.utilisation(group, trimmed - 1) <= network.utilisation(group, subtasks)) {
      trimmed--;
    }
    return trimmed;
  }

  /** One step for the group on the slowest path that removes the most delay for its cost. */
  private Parallelism quicker(Parallelism sized, Prediction prediction) {
    Set<OperatorId> path = Set.copyOf(prediction.slowestPath());
    Map<String, Integer> slots = sized.slotsByGroup(graph);
    Parallelism best = sized;
    double bestValue = 0;
    for (List<Operator> group : graph.forwardGroups()) {
      int from = sized.get(group.get(0).id());
      int to = group.stream().anyMatch(it -> path.contains(it.id())) ? useful(group, from) : from;
      double gain = 0;
      for (Operator operator : group) {
        if (to > from && path.contains(operator.id())) {
          gain += network.delay(operator, from, sized) - network.delay(operator, to, sized);
        }
      }
      int newSlots = Math.max(0, to - slots.getOrDefault(group.get(0).slotGroup(), 0));
      double value = gain / (newSlots + 0.1);
      if (gain > LEAST_DELAY_GAIN * prediction.delaySeconds() / path.size() && value > bestValue) {
        best = sized.with(group, to);
        bestValue = value;
      }
    }
    return best;
  }

  /** The next parallelism that unloads the busiest subtask, or {@code from} when there is none. */
  private int useful(List<Operator> group, int from) {
    int most = most(group);
    double utilisation = network.utilisation(group, from);
    for (int subtasks = step(from); subtasks <= most; subtasks = step(subtasks)) {
      if (network.utilisation(group, subtasks) < utilisation) {
        return subtasks;
      }
    }
    return from;
  }

  private static int step(int subtasks) {
    return subtasks < FINE_SEARCH ? subtasks + 1 : subtasks + subtasks / 50;
  }

  private int fewest(List<Operator> group) {
    boolean free = group.stream().allMatch(it -> !isPinned(it) && network.isSettled(it.id()));
    return free ? 1 : current.get(group.get(0).id());
  }

  private int most(List<Operator> group) {
    return group.stream().anyMatch(this::isPinned)
        ? current.get(group.get(0).id())
        : model.usefulSubtasks(group);
  }

  private boolean isPinned(Operator operator) {
    return pinned.contains(operator.id());
  }
}
