package io.millrace.scale.guard;

import io.millrace.job.Cluster;
import io.millrace.job.JobGraph;
import io.millrace.job.Operator;
import io.millrace.job.OperatorId;
import io.millrace.job.Parallelism;
import io.millrace.predict.Network;
import io.millrace.scale.Notice;
import io.millrace.scale.Notice.Topic;
import io.millrace.scale.Situation;
import io.millrace.scale.Sizing;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Fits a parallelism into its share of {@code --max-slots} and into the cluster. Slots are taken
 * one at a time from the slot-sharing group that misses them least, so the rest go where they help
 * most.
 */
final class SlotLimit implements Guard {
  private final SlotPool.Seat seat;

  SlotLimit(SlotPool.Seat seat) {
    this.seat = seat;
  }

  @Override
  public Parallelism review(Parallelism wanted, Situation situation, Consumer<Notice> notices) {
    JobGraph graph = situation.graph();
    int own = situation.goal().bounds().maxSlots().orElse(Integer.MAX_VALUE);
    int allowed = Math.min(own, allowed(wanted, own, situation));
    int limit = Math.min(allowed, available(situation));
    int slots = wanted.slots(graph);
    if (slots <= limit) {
      return wanted;
    }
    String cause = limit < allowed ? "the cluster has room for" : orderBehind(allowed == own);
    notices.accept(
        new Notice(
            Topic.SLOT_LIMIT, "%d slots are wanted, but %s %d.".formatted(slots, cause, limit)));

    Parallelism fitted = wanted;
    while (fitted.slots(graph) > limit) {
      Optional<Parallelism> smaller = withoutOneSlot(fitted, situation);
      if (smaller.isEmpty()) {
        break;
      }
      fitted = smaller.get();
    }
    return withoutUselessSubtasks(fitted, situation);
  }

  private String orderBehind(boolean own) {
    if (own) {
      return "--max-job-slots allows";
    }
    return seat.isShared() ? "its share of --max-slots is" : "--max-slots allows";
  }

  private int allowed(Parallelism wanted, int own, Situation situation) {
    OptionalInt total = situation.goal().maxSlots();
    if (total.isEmpty() || !seat.isShared()) {
      return total.orElse(Integer.MAX_VALUE);
    }
    JobGraph graph = situation.graph();
    Parallelism least = Parallelism.of(graph, id -> least(id, situation));
    Parallelism needed =
        new Sizing(situation.network(), situation.pinned())
            .within(situation.goal().bound(), Sizing.BARELY);
    // A job that is too small keeps its claim between the moments at which its policy asks.
    int most = Math.max(wanted.slots(graph), needed.slots(graph));
    return seat.limit(
        total.getAsInt(),
        new SlotPool.Claim(
            least.slots(graph), Math.min(own, needed.slots(graph)), Math.min(own, most)));
  }

  private static int least(OperatorId id, Situation situation) {
    int now = situation.parallelism().get(id);
    return situation.pinned().contains(id) ? now : situation.goal().bounds().floor(now);
  }

  /** A request that the cluster has not met shows how much there is, whatever it claims. */
  private static int available(Situation situation) {
    Cluster cluster = situation.snapshot().cluster();
    int held = situation.parallelism().slots(situation.graph());
    if (situation.snapshot().requested().slots(situation.graph()) > held) {
      return held;
    }
    return cluster.elastic() ? Integer.MAX_VALUE : Math.max(held, cluster.slots());
  }

  private static Optional<Parallelism> withoutOneSlot(Parallelism from, Situation situation) {
    Map<String, Integer> slots = new TreeMap<>(from.slotsByGroup(situation.graph()));
    List<List<Operator>> cheapest = List.of();
    double lowestCost = Double.POSITIVE_INFINITY;
    for (Map.Entry<String, Integer> shared : slots.entrySet()) {
      int top = shared.getValue();
      List<List<Operator>> widest =
          situation.graph().forwardGroups().stream()
              .filter(group -> from.get(group.get(0).id()) == top)
              .filter(
                  group -> group.stream().anyMatch(it -> it.slotGroup().equals(shared.getKey())))
              .toList();
      double cost = widest.stream().mapToDouble(it -> cost(it, top, situation)).max().orElseThrow();
      if (cost < lowestCost) {
        cheapest = widest;
        lowestCost = cost;
      }
    }
    Parallelism smaller = from;
    for (List<Operator> group : cheapest) {
      smaller = smaller.with(group, from.get(group.get(0).id()) - 1);
    }
    return cheapest.isEmpty() ? Optional.empty() : Optional.of(smaller);
  }

  /**
   * The utilisation with one subtask fewer. What is unknown gives way last, and pins and minimums
   * never.
   */
  private static double cost(List<Operator> group, int subtasks, Situation situation) {
    if (group.stream().anyMatch(it -> subtasks <= least(it.id(), situation))) {
      return Double.POSITIVE_INFINITY;
    }
    boolean known = group.stream().allMatch(it -> situation.network().isSettled(it.id()));
    return known || subtasks > situation.parallelism().get(group.get(0).id())
        ? situation.network().utilisation(group, subtasks - 1)
        : Double.MAX_VALUE;
  }

  /** A cut can land where partitions or key groups divide no better than with fewer subtasks. */
  private static Parallelism withoutUselessSubtasks(Parallelism fitted, Situation situation) {
    Network network = situation.network();
    Parallelism useful = fitted;
    for (List<Operator> group : situation.graph().forwardGroups()) {
      int subtasks = fitted.get(group.get(0).id());
      double utilisation = network.utilisation(group, subtasks);
      while (subtasks > situation.parallelism().get(group.get(0).id())
          && utilisation > 0
          && network.utilisation(group, subtasks - 1) <= utilisation) {
        subtasks--;
      }
      useful = useful.with(group, subtasks);
    }
    return useful;
  }
}
