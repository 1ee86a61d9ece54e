package io.millrace.result;

import io.millrace.diagnose.Diagnosis;
import io.millrace.diagnose.Finding;
import io.millrace.diagnose.Gain;
import io.millrace.job.JobGraph;
import io.millrace.job.JobKey;
import io.millrace.job.Snapshot;
import io.millrace.job.Units;
import io.millrace.predict.Learned;
import io.millrace.scale.loop.Memory;
import io.millrace.scale.loop.Standing;
import io.millrace.store.History;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The diagnosis of each job. */
public record DiagnosisReport(List<Job> jobs) {
  /**
   * One job.
   *
   * @param at the time of its newest sample
   * @param healthy null when too little was seen to tell
   */
  public record Job(
      String name,
      String cluster,
      @Nullable String at,
      double seenSeconds,
      @Nullable Double sloSeconds,
      @Nullable Boolean healthy,
      List<Entry> findings,
      List<String> notes) {

    /** Without a given objective, it takes the one that the job was watched with. */
    public static Job of(JobKey job, History history, Optional<Duration> given) {
      List<Snapshot> recent = history.recent(Diagnosis.SPAN, Diagnosis.SAMPLES);
      Learned stored = history.recall().map(Memory::learned).orElse(Learned.NOTHING);
      Optional<Duration> slo = given.or(() -> history.standing().flatMap(Standing::objective));
      Diagnosis diagnosis = Diagnosis.of(stored, recent, slo);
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
  public record Entry(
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
  public record Benefit(String measure, double before, double after, String text) {}
}
