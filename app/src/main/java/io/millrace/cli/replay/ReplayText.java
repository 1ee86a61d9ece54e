package io.millrace.cli.replay;

import static java.util.stream.Collectors.joining;

import io.millrace.cli.console.Terminal;
import io.millrace.cli.replay.ReplayReport.Row;
import io.millrace.job.Rate;
import io.millrace.job.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A replay's result for a person. */
final class ReplayText {
  private ReplayText() {}

  static String render(ReplayReport report) {
    List<Row> rows =
        Stream.concat(report.policies().stream(), report.baselines().stream()).toList();
    String name = "%-" + rows.stream().mapToInt(it -> it.name().length()).max().orElseThrow() + "s";
    boolean priced = !Double.isNaN(rows.get(0).cost());
    List<String> lines = new ArrayList<>();
    lines.add(
        "%s: %s from %s, up to %s; objective %s, %s a day"
            .formatted(
                report.job(),
                time(report.seconds()),
                report.start(),
                new Rate(report.peakRate()),
                time(report.sloSeconds()),
                Units.count(report.budgetPerDay(), "rescale")));
    lines.add("");
    lines.add(
        name.formatted("")
            + "  slot-hours    waste     late  worst delay  rescales"
            + (priced ? "        cost" : ""));
    rows.forEach(row -> lines.add(name.formatted(row.name()) + figures(row, priced)));
    for (ReplayReport.Tuned tuned : report.tuning()) {
      lines.add("");
      lines.add(verdict(tuned));
    }
    return lines.stream().map(Terminal::safe).collect(joining(System.lineSeparator()));
  }

  private static String figures(Row row, boolean priced) {
    return String.format(
        Locale.ROOT,
        "  %10."
            + (row.slotHours() < 10 ? 3 : 1)
            + "f  %6.1f%%  %6.2f%%  %11s  %8d"
            + (priced ? "  %,10.2f" : ""),
        row.slotHours(),
        100 * row.waste(),
        row.latePercent(),
        time(row.worstDelaySeconds()),
        row.rescales(),
        row.cost());
  }

  private static String verdict(ReplayReport.Tuned tuned) {
    if (tuned.after().name().equals(tuned.before().name())) {
      return "The search found no better settings for " + tuned.before().name() + ".";
    }
    return String.format(
        Locale.ROOT,
        "On the last third, which the search did not see, tuning took waste from %.1f%% to %.1f%%"
            + " and time late from %.2f%% to %.2f%%. %s --policy %s",
        100 * tuned.before().waste(),
        100 * tuned.after().waste(),
        tuned.before().latePercent(),
        tuned.after().latePercent(),
        tuned.heldUp() ? "Use" : "That is no gain, so keep",
        (tuned.heldUp() ? tuned.after() : tuned.before()).name());
  }

  private static String time(double seconds) {
    return Units.words(Units.duration(seconds));
  }
}
