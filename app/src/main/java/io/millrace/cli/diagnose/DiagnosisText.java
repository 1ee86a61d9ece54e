package io.millrace.cli.diagnose;

import static io.millrace.job.Units.count;
import static io.millrace.job.Units.words;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import io.millrace.cli.console.Terminal;
import io.millrace.job.Units;
import io.millrace.result.DiagnosisReport;
import java.util.ArrayList;
import java.util.List;

/** Diagnoses for a person: the jobs with findings first. */
final class DiagnosisText {
  private DiagnosisText() {}

  static String render(DiagnosisReport report) {
    boolean namesakes =
        report.jobs().stream().map(DiagnosisReport.Job::name).distinct().count()
            < report.jobs().size();
    return report.jobs().stream()
        .sorted(comparing(it -> it.findings().isEmpty()))
        .flatMap(
            job -> lines(job, namesakes ? job.name() + "@" + job.cluster() : job.name()).stream())
        .map(Terminal::safe)
        .collect(joining(System.lineSeparator()))
        .stripTrailing();
  }

  private static List<String> lines(DiagnosisReport.Job job, String name) {
    List<String> lines = new ArrayList<>();
    lines.add(name + ": " + verdict(job));
    job.notes().forEach(note -> lines.add(Terminal.row("note", note)));
    int rank = 0;
    for (DiagnosisReport.Entry finding : job.findings()) {
      lines.add("");
      lines.add("%d. %s: %s".formatted(++rank, finding.operator(), finding.cause()));
      lines.add(Terminal.row("evidence", finding.evidence()));
      lines.add(Terminal.row("remedy", finding.remedy()));
      for (int i = 0; i < finding.change().size(); i++) {
        lines.add(Terminal.row(i == 0 ? "change" : "", finding.change().get(i)));
      }
      lines.add(Terminal.row("gain", finding.gain().text()));
    }
    if (rank > 0) {
      lines.add("");
    }
    return lines;
  }

  private static String verdict(DiagnosisReport.Job job) {
    if (job.healthy() == null) {
      return "not known";
    }
    return "%s in the %s up to %s"
        .formatted(
            job.healthy() ? "no findings" : count(job.findings().size(), "finding"),
            words(Units.duration(job.seenSeconds())),
            job.at());
  }
}
