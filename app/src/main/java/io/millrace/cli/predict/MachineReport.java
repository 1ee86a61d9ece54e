package io.millrace.cli.predict;

import static io.millrace.job.Units.count;
import static java.util.stream.Collectors.joining;

import io.millrace.job.JobGraph;
import io.millrace.job.Operator;
import io.millrace.job.OperatorId;
import io.millrace.predict.Outlook;
import io.millrace.scale.plan.Needs;
import io.millrace.scale.plan.Placement;
import io.millrace.scale.plan.Procurement;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The machines for a plan, each of which runs one TaskManager.
 *
 * @param price of them all, in the unit of the table
 * @param lowestPrice no choice costs less
 * @param optimal whether it is proven that none is cheaper, or as cheap with less traffic
 * @param crossingBytesPerSecond what leaves its slot only because the groups part an edge
 * @param code empty when the job's slot-sharing groups can stay as they are
 */
record MachineReport(
    String type,
    int taskManagers,
    int slotsEach,
    int slots,
    double price,
    double lowestPrice,
    boolean optimal,
    double crossingBytesPerSecond,
    Map<String, String> settings,
    List<Group> groups,
    List<Line> code) {

  /** A slot-sharing group, with the handles of its operators. */
  record Group(String name, List<String> operators) {}

  /** What to add to the first operator of a chain. */
  record Line(String operator, String add) {}

  static MachineReport of(Outlook plan, Needs needs, Procurement.Result result) {
    Placement placement = result.placement();
    JobGraph graph = plan.network().model().graph();
    Map<OperatorId, Integer> groupOf = new LinkedHashMap<>();
    Map<Integer, List<String>> members = new TreeMap<>();
    for (Operator operator : graph.operators()) {
      int group = placement.groups().get(groupOf.size());
      groupOf.put(operator.id(), group);
      members.computeIfAbsent(group, it -> new ArrayList<>()).add(graph.handle(operator.id()));
    }
    return new MachineReport(
        placement.machine().name(),
        placement.taskManagers(),
        placement.slotsEach(),
        placement.slots(),
        placement.price(),
        result.lowestPrice(),
        result.optimal(),
        placement.crossing(),
        settings(plan, placement),
        members.entrySet().stream().map(it -> new Group(name(it.getKey()), it.getValue())).toList(),
        placement.keepsGroups(needs) ? List.of() : code(graph, groupOf));
  }

  List<String> lines() {
    List<String> lines = new ArrayList<>();
    lines.add(
        "Machines: %d of %s, with %s each, for %s."
            .formatted(taskManagers, type, count(slotsEach, "slot"), plain(price)));
    if (!optimal) {
      lines.add(
          lowestPrice < price
              ? "It is not proven the cheapest; nothing can cost less than %s."
                  .formatted(plain(lowestPrice))
              : "Nothing is cheaper, but other groups may keep more traffic local.");
    }
    lines.add("");
    settings.forEach((key, value) -> lines.add("  " + key + ": " + value));
    lines.add("");
    if (code.isEmpty()) {
      lines.add("The job's slot-sharing groups stay as they are.");
    } else {
      lines.add(
          "Use %s on %s. Replace the job's slotSharingGroup calls, if any, by:"
              .formatted(count(groups.size(), "slot-sharing group"), count(slots, "slot")));
      lines.add("");
      code.forEach(line -> lines.add("  %s // %s".formatted(line.add(), line.operator())));
    }
    return lines;
  }

  private static Map<String, String> settings(Outlook plan, Placement placement) {
    Map<String, String> settings = new LinkedHashMap<>();
    settings.put("taskmanager.numberOfTaskSlots", String.valueOf(placement.slotsEach()));
    settings.put("taskmanager.cpu.cores", plain(placement.machine().cores()));
    settings.put("taskmanager.memory.process.size", placement.machine().processMebibytes() + "m");
    settings.put(
        "slotmanager.number-of-slots.max",
        String.valueOf(placement.taskManagers() * placement.slotsEach()));
    settings.put(
        "pipeline.jobvertex-parallelism-overrides",
        plan.network().model().graph().operators().stream()
            .map(it -> it.id() + ":" + plan.parallelism().get(it.id()))
            .collect(joining(",")));
    return settings;
  }

  /**
   * An operator inherits the group that all its inputs share, and is in the default one otherwise.
   * The first is always named, so that there is a line to print when all are in one.
   */
  private static List<Line> code(JobGraph graph, Map<OperatorId, Integer> groupOf) {
    List<Line> code = new ArrayList<>();
    groupOf.forEach(
        (id, group) -> {
          List<Integer> inputs =
              graph.operator(id).inputs().stream()
                  .map(it -> groupOf.get(it.from()))
                  .distinct()
                  .toList();
          if (code.isEmpty() || !group.equals(inputs.size() == 1 ? inputs.get(0) : 0)) {
            code.add(
                new Line(graph.handle(id), ".slotSharingGroup(\"%s\")".formatted(name(group))));
          }
        });
    return code;
  }

  private static String name(int group) {
    return group == 0 ? "default" : "group-" + (group + 1);
  }

  private static String plain(double number) {
    return BigDecimal.valueOf(number)
        .round(MathContext.DECIMAL32)
        .stripTrailingZeros()
        .toPlainString();
  }
}
