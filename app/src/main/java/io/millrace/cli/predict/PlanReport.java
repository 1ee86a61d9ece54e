package io.millrace.cli.predict;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.millrace.cli.console.Terminal;
import io.millrace.job.JobGraph;
import io.millrace.job.Operator;
import io.millrace.job.Parallelism;
import io.millrace.predict.Outlook;
import io.millrace.result.OutlookReport;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A plan, or why there is none.
 *
 * @param changes from the parallelism that the job has now; empty when there is no plan
 * @param machines null unless there is a plan and machine types were given
 * @param outlook at the planned parallelism, or at the one that comes closest
 */
record PlanReport(
    boolean feasible,
    @Nullable String reason,
    List<Change> changes,
    @Nullable MachineReport machines,
    @JsonUnwrapped OutlookReport outlook) {

  /** Another parallelism for an operator, which is given by its handle and by Flink's id. */
  record Change(String operator, String id, int from, int to) {}

  static PlanReport of(Outlook plan, @Nullable MachineReport machines, OutlookReport outlook) {
    JobGraph graph = plan.network().model().graph();
    Parallelism now = plan.network().model().snapshot().parallelism();
    List<Change> changes =
        graph.operators().stream()
            .map(Operator::id)
            .map(
                id ->
                    new Change(
                        graph.handle(id), id.value(), now.get(id), plan.parallelism().get(id)))
            .filter(it -> it.from() != it.to())
            .toList();
    return new PlanReport(true, null, changes, machines, outlook);
  }

  static PlanReport none(String reason, OutlookReport closest) {
    return new PlanReport(false, reason, List.of(), null, closest);
  }

  String text() {
    String plan =
        changes.stream()
            .map(it -> "%s %d -> %d".formatted(it.operator(), it.from(), it.to()))
            .collect(joining(", "));
    String verdict =
        feasible
            ? "Plan: " + (plan.isEmpty() ? "no change" : plan) + "."
            : reason + " The closest is:";
    List<String> parts =
        new ArrayList<>(List.of(Terminal.safe(verdict), OutlookText.render(outlook)));
    if (machines != null) {
      parts.add(
          machines.lines().stream().map(Terminal::safe).collect(joining(System.lineSeparator())));
    }
    return String.join(System.lineSeparator().repeat(2), parts);
  }
}
