package io.millrace.cli.pilot;

import static io.millrace.cli.console.Terminal.row;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.millrace.cli.console.Terminal;
import io.millrace.job.Units;
import io.millrace.result.Saving;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The report for a person. */
final class ReportText {
  private ReportText() {}

  static String render(Report report) {
    List<String> lines = new ArrayList<>();
    for (Report.Job job : report.jobs()) {
      lines.add("");
      lines.addAll(job(job));
    }
    if (report.jobs().isEmpty()) {
      lines.add("No job was seen running.");
    }
    for (String savepoint : report.savepoints()) {
      lines.add("");
      lines.add("Stopped with the savepoint " + savepoint + ". Add --resume to go on from it.");
    }
    return lines.stream().map(Terminal::safe).collect(joining(System.lineSeparator()));
  }

  private static List<String> job(Report.Job job) {
    List<String> lines = new ArrayList<>();
    lines.add(
        "%s: %s in %s"
            .formatted(
                job.name(), Units.count(job.rescales(), "rescale"), time(job.watchedSeconds())));
    lines.add(row("late", late(job)));
    if (job.delay() != null) {
      lines.add(row("delay now", delay(job.delay())));
    }
    lines.add(row("slot-hours", cost(job)));
    lines.add(
        row(
            "operators",
            job.operators().stream()
                .map(it -> it.handle() + " " + it.parallelism())
                .collect(joining(", "))));
    Report.Advice advice = job.advice();
    if (advice != null) {
      String slots = Units.count(advice.slots(), "slot");
      lines.add(row("advice", "%s (%s): %s".formatted(slots, advice.changes(), advice.reason())));
    }
    job.notes().forEach(note -> lines.add(row("note", note)));
    return lines;
  }

  private static String late(Report.Job job) {
    Double slo = job.sloSeconds();
    if (job.latePercent() == null || job.worstDelaySeconds() == null) {
      return "unknown: too few metrics were seen";
    }
    return String.format(
        Locale.ROOT,
        "%.1f%% of the time %s%s; worst delay %s",
        job.latePercent(),
        slo == null ? "falling behind" : "over the objective of " + time(slo),
        slo != null && job.delay() != null && job.delay().backlogSeconds() == null
            ? " or with its source held back"
            : "",
        time(job.worstDelaySeconds()));
  }

  private static String delay(Report.DelayParts delay) {
    return "%s (%sbacklog %s, in flight %s, buffers %s, processing %s)%s"
        .formatted(
            time(delay.totalSeconds()),
            delay.measured() ? "measured by the probe; estimated parts: " : "",
            delay.backlogSeconds() == null ? "unknown" : time(delay.backlogSeconds()),
            time(delay.inFlightSeconds()),
            time(delay.bufferingSeconds()),
            time(delay.processingSeconds()),
            delay.commitSeconds() == null
                ? ""
                : ", then up to " + time(delay.commitSeconds()) + " until the commit");
  }

  private static String cost(Report.Job job) {
    String used = String.format(Locale.ROOT, "%.3f", job.slotHours());
    if (job.peakSlots() == null || job.peakSlotHours() == null || job.peakSlotHours() == 0) {
      return used;
    }
    double late = requireNonNullElse(job.latePercent(), Double.NaN);
    double saved = Saving.earned(job.peakSlotHours(), job.slotHours(), job.rescales(), late);
    return String.format(
        Locale.ROOT,
        "%s, against %.3f when provisioned for the peak with %s%s",
        used,
        job.peakSlotHours(),
        Units.count(job.peakSlots(), "slot"),
        saved > 0 ? ": " + Units.percent(saved / job.peakSlotHours()) + " less" : "");
  }

  private static String time(double seconds) {
    return Units.words(Units.duration(seconds));
  }
}
