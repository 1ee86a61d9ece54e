package io.millrace.web.view;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * All jobs at a glance.
 *
 * @param until the newest sample of any job, at which the range ends
 * @param current whether that is about now
 */
public record Overview(double until, boolean current, Fleet fleet, List<JobRow> jobs) {
  /**
   * The counts are of the jobs that are neither gone nor off; the slot-hours and rescales are of
   * all.
   */
  public record Fleet(
      int jobs,
      long met,
      long late,
      int slots,
      int taskManagers,
      int rescales,
      double slotHours,
      double saved,
      double onOffer) {

    static Fleet of(List<JobRow> all) {
      List<JobRow> present = all.stream().filter(it -> it.status().isHeld()).toList();
      Map<String, Integer> taskManagers =
          present.stream()
              .collect(
                  Collectors.toMap(
                      JobRow::cluster, it -> requireNonNullElse(it.taskManagers(), 0), Math::max));
      List<Cost> costs = all.stream().map(JobRow::cost).toList();
      return new Fleet(
          present.size(),
          present.stream().filter(it -> it.status() == JobRow.Status.MET).count(),
          present.stream().filter(it -> it.status() == JobRow.Status.LATE).count(),
          present.stream().mapToInt(it -> requireNonNullElse(it.slots(), 0)).sum(),
          taskManagers.values().stream().mapToInt(Integer::intValue).sum(),
          costs.stream().mapToInt(Cost::rescales).sum(),
          costs.stream().mapToDouble(Cost::slotHours).sum(),
          costs.stream().mapToDouble(Cost::saved).sum(),
          costs.stream().mapToDouble(Cost::onOffer).sum());
    }
  }
}
