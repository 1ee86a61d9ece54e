package io.millrace.cli.pilot;

import io.millrace.flink.embedded.Submitted;
import io.millrace.job.JobGraph;
import io.millrace.job.JobKey;
import io.millrace.job.Parallelism;
import io.millrace.job.Units;
import io.millrace.predict.Delay;
import io.millrace.scale.Goal;
import io.millrace.scale.Notice;
import io.millrace.scale.loop.Decision;
import io.millrace.scale.loop.Summary;
import io.millrace.watch.Rules;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How {@code demo}, {@code run} and {@code watch} end. The JSON has these names; null is unknown.
 */
record Report(@Nullable Double sloSeconds, List<Job> jobs, List<String> savepoints) {
  record Job(
      String name,
      String cluster,
      @Nullable Double sloSeconds,
      double watchedSeconds,
      int rescales,
      int slots,
      double slotHours,
      @Nullable Integer peakSlots,
      @Nullable Double peakSlotHours,
      @Nullable Double latePercent,
      @Nullable Double worstDelaySeconds,
      @Nullable DelayParts delay,
      List<Operator> operators,
      @Nullable Advice advice,
      List<String> notes) {}

  record Operator(
      String name, String handle, String id, int parallelism, @Nullable Integer advised) {}

  record DelayParts(
      double totalSeconds,
      @Nullable Double backlogSeconds,
      double inFlightSeconds,
      double bufferingSeconds,
      double processingSeconds,
      @Nullable Double commitSeconds,
      boolean measured) {}

  record Advice(int slots, String changes, String reason) {}

  static Report of(Goal goal, Rules rules, Map<JobKey, Summary> summaries, List<Path> savepoints) {
    return new Report(
        goal.objective().map(Units::seconds).orElse(null),
        summaries.entrySet().stream()
            .map(it -> job(it.getKey(), rules.orders().apply(it.getKey()).goal(), it.getValue()))
            .toList(),
        savepoints.stream().map(Path::toString).toList());
  }

  /** Adds those of these jobs that were over before they could be observed. */
  Report with(List<Submitted> submitted, String cluster) {
    List<Job> all = new ArrayList<>(jobs);
    for (Submitted job : submitted) {
      if (jobs.stream().noneMatch(seen -> seen.name().equals(job.name()))) {
        int slots = job.parallelism().slots(job.graph());
        List<Operator> operators = operators(job.graph(), job.parallelism(), null);
        all.add(
            new Job(
                job.name(),
                cluster,
                sloSeconds,
                0,
                0,
                slots,
                0,
                null,
                null,
                null,
                null,
                null,
                operators,
                null,
                List.of()));
      }
    }
    return new Report(sloSeconds, all, savepoints);
  }

  private static Job job(JobKey key, Goal goal, Summary summary) {
    JobGraph graph = summary.snapshot().graph();
    Parallelism parallelism = summary.snapshot().parallelism();
    Decision advice = summary.advice().filter(it -> it.from().equals(parallelism)).orElse(null);
    Integer peakSlots =
        summary.slotsForPeak().isPresent() ? summary.slotsForPeak().getAsInt() : null;
    double seconds = Units.seconds(summary.watched());
    return new Job(
        key.name(),
        key.cluster(),
        goal.objective().map(Units::seconds).orElse(null),
        seconds,
        summary.rescales(),
        parallelism.slots(graph),
        rounded(summary.slotHours()),
        peakSlots,
        peakSlots == null ? null : rounded(peakSlots * seconds / Duration.ofHours(1).toSeconds()),
        summary.lateShare().isPresent() ? rounded(100 * summary.lateShare().getAsDouble()) : null,
        summary.delay().map(known -> Units.seconds(summary.worstDelay())).orElse(null),
        summary.delay().map(Report::parts).orElse(null),
        operators(graph, parallelism, advice),
        advice == null ? null : new Advice(advice.slotsTo(), advice.changes(), advice.reason()),
        summary.notices().stream().map(Notice::text).toList());
  }

  private static List<Operator> operators(
      JobGraph graph, Parallelism parallelism, @Nullable Decision advice) {
    return graph.operators().stream()
        .map(
            it ->
                new Operator(
                    it.name(),
                    graph.handle(it.id()),
                    it.id().value(),
                    parallelism.get(it.id()),
                    advice == null ? null : advice.to().get(it.id())))
        .toList();
  }

  private static DelayParts parts(Delay delay) {
    return new DelayParts(
        Units.seconds(delay.total()),
        delay.backlog().map(Units::seconds).orElse(null),
        Units.seconds(delay.inFlight()),
        Units.seconds(delay.buffering()),
        Units.seconds(delay.processing()),
        delay.commit().map(Units::seconds).orElse(null),
        delay.measured().isPresent());
  }

  private static double rounded(double value) {
    return Math.round(value * 1e5) / 1e5;
  }
}
