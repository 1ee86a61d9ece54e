package io.millrace.cli.check;

import static java.util.stream.Collectors.joining;

import io.millrace.cli.console.Terminal;
import io.millrace.job.JobKey;
import io.millrace.job.Units;
import io.millrace.scale.loop.Obstacle;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * What {@code check} found. The JSON has these names.
 *
 * @param unreachable a sentence for each cluster that did not answer
 */
record CheckReport(List<Job> jobs, List<String> unreachable) {
  record Job(
      String name,
      String cluster,
      String id,
      boolean canAdvise,
      boolean canRescale,
      List<Finding> findings) {}

  record Finding(String subject, String effect, String problem, String remedy) {}

  static Job job(JobKey key, String id, List<Obstacle> obstacles) {
    return new Job(
        key.name(),
        key.cluster(),
        id,
        obstacles.stream().noneMatch(it -> it.effect() == Obstacle.Effect.BLOCKS_ADVICE),
        obstacles.stream().allMatch(it -> it.effect() == Obstacle.Effect.HINDERS),
        obstacles.stream()
            .map(
                it -> new Finding(word(it.subject()), word(it.effect()), it.problem(), it.remedy()))
            .toList());
  }

  String text() {
    List<String> lines = new ArrayList<>();
    for (Job job : jobs) {
      lines.add("%s@%s: %s".formatted(job.name(), job.cluster(), verdict(job)));
      for (Finding finding : job.findings()) {
        lines.add(Terminal.row(finding.effect().replaceAll("-.*", ""), finding.problem()));
        lines.add(Terminal.row("", "-> " + finding.remedy()));
      }
      lines.add("");
    }
    long ready = jobs.stream().filter(Job::canRescale).count();
    lines.add(
        jobs.isEmpty()
            ? "No job is running."
            : "%d of %s can be rescaled.".formatted(ready, Units.count(jobs.size(), "job")));
    return lines.stream().map(Terminal::safe).collect(joining(System.lineSeparator()));
  }

  private static String verdict(Job job) {
    if (job.canRescale()) {
      return "ready";
    }
    return job.canAdvise() ? "advice only" : "no advice";
  }

  private static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
