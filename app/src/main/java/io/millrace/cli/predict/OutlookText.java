package io.millrace.cli.predict;

import static java.util.stream.Collectors.joining;

import io.millrace.cli.console.Terminal;
import io.millrace.job.Rate;
import io.millrace.job.Units;
import io.millrace.result.OutlookReport;
import io.millrace.result.OutlookReport.Part;
import io.millrace.result.OutlookReport.Range;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A prediction for a person. */
final class OutlookText {
  private static final String UNKNOWN = "-";
  private static final int REASONS_SHOWN = 3;

  private OutlookText() {}

  static String render(OutlookReport report) {
    List<String> lines = new ArrayList<>();
    lines.add(
        "%s at %s on %s"
            .formatted(report.job(), rate(report.rate()), Units.count(report.slots(), "slot")));
    Range capacity = report.sustainableRate();
    lines.add(Terminal.row("delay (p95)", delay(report)));
    lines.add(
        Terminal.row(
            "sustains",
            "%s (90%%: %s to %s)"
                .formatted(
                    rate(capacity.predicted()),
                    rate(capacity.low()),
                    Double.isFinite(capacity.high()) ? rate(capacity.high()) : "far more")));
    lines.add(
        Terminal.row(
            "bottleneck",
            report.bottleneck() + ", " + percent(report.utilisation()) + " utilised"));
    if (!report.extrapolates().isEmpty()) {
      lines.add(Terminal.row("beyond data", firstOf(report.extrapolates())));
    }
    report.notes().forEach(note -> lines.add(Terminal.row("note", note)));
    lines.add("");
    lines.addAll(table(report.operators()));
    return lines.stream().map(Terminal::safe).collect(joining(System.lineSeparator()));
  }

  private static String firstOf(List<String> reasons) {
    String first = reasons.stream().limit(REASONS_SHOWN).collect(joining("; "));
    int more = reasons.size() - REASONS_SHOWN;
    return more > 0 ? first + "; and " + more + " more" : first;
  }

  private static String delay(OutlookReport report) {
    Range delay = report.delaySeconds();
    if (delay == null) {
      return "none that is steady: the job is overloaded, and falls behind by %s"
          .formatted(rate(report.rate() - report.sustainableRate().predicted()));
    }
    String high = Double.isFinite(delay.high()) ? time(delay.high()) : "overload";
    String text = "%s (90%%: %s to %s)".formatted(time(delay.predicted()), time(delay.low()), high);
    if (report.sloSeconds() == null) {
      return text;
    }
    String verdict = Boolean.TRUE.equals(report.meetsSlo()) ? "within" : "over";
    return "%s, %s the objective of %s".formatted(text, verdict, time(report.sloSeconds()));
  }

  private static List<String> table(List<Part> parts) {
    int width = parts.stream().mapToInt(it -> it.handle().length()).reduce(8, Math::max);
    String row = "  %-" + width + "s %8s %12s %8s %12s %8s %12s %8s";
    List<String> lines = new ArrayList<>();
    lines.add(
        row.formatted(
            "operator",
            "subtasks",
            "takes in",
            "utilised",
            "full at",
            "delay",
            "transmission",
            "execute"));
    for (Part part : parts) {
      lines.add(
          row.formatted(
              part.handle(),
              part.parallelism(),
              rate(part.rate()),
              percent(part.utilisation()),
              rate(part.sustainableRate()),
              time(part.delaySeconds()),
              time(part.transmissionSeconds()),
              time(part.executeSeconds())));
    }
    return lines;
  }

  private static String rate(double perSecond) {
    return Double.isFinite(perSecond) ? new Rate(perSecond).toString() : UNKNOWN;
  }

  private static String percent(double share) {
    return Double.isFinite(share) ? Units.percent(share) : UNKNOWN;
  }

  private static String time(double seconds) {
    if (!Double.isFinite(seconds)) {
      return UNKNOWN;
    } else if (seconds < 0.001) {
      return Math.round(seconds * 1e6) + " us";
    }
    return seconds < 0.01
        ? String.format(Locale.ROOT, "%.1f ms", seconds * 1000)
        : Units.words(Units.duration(seconds));
  }
}
