package io.millrace.cli.diagnose;

import io.millrace.diagnose.Diagnosis;
import io.millrace.diagnose.Finding;
import io.millrace.diagnose.Gain;
import io.millrace.job.JobGraph;
import io.millrace.job.JobKey;
import io.millrace.job.Snapshot;
import io.millrace.job.Units;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The diagnosis of each job. */
record DiagnosisReport(List<Job> jobs) {
  /**
   * One job.
   *
   * @param at the time of its newest sample
   * @param healthy null when too little was seen to tell
   */
  record Job(
      String name,
      String cluster,
      @Nullable String at,
      double seenSeconds,
      @Nullable Double sloSeconds,
      @Nullable Boolean healthy,
      List<Entry> findings,
      List<String> notes) {

    static Job of(JobKey job, List<Snapshot> recent, Optional<Duration> slo, Diagnosis diagnosis) {
      Optional<Snapshot> newest = recent.stream().reduce((earlier, later) -> later);
      return new Job(
          job.name(),
          job.cluster(),
          newest.map(it -> it.at().truncatedTo(ChronoUnit.SECONDS).toString()).orElse(null),
          Units.seconds(diagnosis.seen()),
          slo.map(Units::seconds).orElse(null),
          diagnosis.known() ? diagnosis.findings().isEmpty() : null,
          diagnosis.findings().stream()
              .map(it -> Entry.of(it, newest.orElseThrow().graph()))
              .toList(),
          diagnosis.notes());
    }
  }

  /** One finding, with its operator's handle. */
  record Entry(
      String cause,
      String operator,
      String evidence,
      String remedy,
      List<String> change,
      Benefit gain) {
    static Entry of(Finding finding, JobGraph graph) {
      Gain gain = finding.gain();
      return new Entry(
          finding.cause().words(),
          graph.handle(finding.operator()),
          finding.evidence(),
          finding.remedy(),
          finding.change(),
          new Benefit(gain.measure().words(), gain.before(), gain.after(), gain.words()));
    }
  }

  /** A gain, in records a second, seconds or slots. */
  record Benefit(String measure, double before, double after, String text) {}
}
