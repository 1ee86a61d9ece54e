package io.millrace.scale.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A job on TaskManagers of one size.
 *
 * @param groups the slot-sharing group of each stage, counted from 0 in the order of the stages
 * @param slots those that the job takes
 * @param crossing the bytes a second that leave their slot only because groups part an edge
 */
public record Placement(
    Machine machine,
    int taskManagers,
    int slotsEach,
    List<Integer> groups,
    int slots,
    double crossing) {

  /** Prices and traffic that differ by less than this factor are the same. */
  private static final double SAME = 1 + 1e-9;

  public Placement {
    groups = List.copyOf(groups);
  }

  /** Stages with equal labels share their slots. Empty if a group does not fit into a slot. */
  static Optional<Placement> of(Needs needs, Shape shape, List<?> labels) {
    List<Integer> groups = numbered(labels);
    List<List<Needs.Stage>> members = new ArrayList<>();
    for (int stage = 0; stage < groups.size(); stage++) {
      if (groups.get(stage) == members.size()) {
        members.add(new ArrayList<>());
      }
      members.get(groups.get(stage)).add(needs.stages().get(stage));
    }
    if (!members.stream().allMatch(shape::holds)) {
      return Optional.empty();
    }
    int slots =
        members.stream()
            .mapToInt(it -> it.stream().mapToInt(Needs.Stage::subtasks).max().orElseThrow())
            .sum();
    double crossing =
        needs.links().stream()
            .filter(it -> !groups.get(it.from()).equals(groups.get(it.to())))
            .mapToDouble(Needs.Link::bytesPerSecond)
            .sum();
    int taskManagers = shape.taskManagersFor(slots);
    int slotsEach = (slots + taskManagers - 1) / taskManagers;
    return Optional.of(
        new Placement(shape.machine(), taskManagers, slotsEach, groups, slots, crossing));
  }

  public double price() {
    return taskManagers * machine.price();
  }

  /** Whether the job's code can stay as it is. */
  public boolean keepsGroups(Needs needs) {
    return groups.equals(numbered(needs.stages().stream().map(Needs.Stage::group).toList()));
  }

  /** Cheaper, or as cheap with less traffic between slots. */
  boolean beats(Placement other) {
    return SAME * price() < other.price()
        || (price() <= SAME * other.price() && SAME * crossing < other.crossing);
  }

  /** Whether anything at so low a price could be better. */
  boolean couldLoseTo(double otherPrice) {
    return SAME * otherPrice < price() || (otherPrice <= SAME * price() && crossing > 0);
  }

  private static List<Integer> numbered(List<?> labels) {
    Map<Object, Integer> numbers = new HashMap<>();
    List<Integer> numbered = new ArrayList<>();
    for (Object label : labels) {
      numbers.putIfAbsent(label, numbers.size());
      numbered.add(numbers.get(label));
    }
    return numbered;
  }
}
