package io.millrace.bench.autopilot;

import io.millrace.bench.autopilot.jobs.DelaySink;
import io.millrace.bench.autopilot.jobs.SteppedJob;
import io.millrace.workload.load.Rate;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.common.JobID;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.util.FileUtils;

/** One job under one controller, on a cluster of its own. */
record Trial(String name, SteppedJob job, Controller controller, Rate rate, int seconds) {
  static final Duration OBJECTIVE = Duration.ofSeconds(1);
  static final int STEP_SECOND = 25;
  static final int SECONDS = 80;

  private static final Duration POLL = Duration.ofMillis(250);

  private static final int SURGE_SECONDS = 30;

  /** The load steps up fourfold. */
  static Trial step(SteppedJob job, Controller controller) {
    Rate rate = job.step(Duration.ofSeconds(STEP_SECOND));
    return new Trial(job + "-" + controller.name(), job, controller, rate, SECONDS);
  }

  /** A backlog builds and drains, while Millrace only watches. */
  static Trial surge(SteppedJob job) {
    return new Trial(
        job + "-surge", job, new MillraceController(false, OBJECTIVE), job.surge(), SURGE_SECONDS);
  }

  TrialResult run() throws Exception {
    Path folder = Checkout.TRIALS.resolve(name);
    FileUtils.deleteDirectory(folder.toFile());
    Files.createDirectories(folder);
    DelaySink.forget();

    NavigableMap<Instant, List<Integer>> layouts;
    try (TrialCluster cluster = new TrialCluster(folder.resolve("checkpoints"))) {
      JobGraph graph = job.graph(cluster.settings(), rate);
      Path log = folder.resolve("controller.log");
      Process process =
          new ProcessBuilder(controller.command(cluster.url(), folder))
              .directory(folder.toFile())
              .redirectErrorStream(true)
              .redirectOutput(log.toFile())
              .start();
      try {
        layouts = follow(cluster, cluster.submit(graph), process);
        if (!process.isAlive()) {
          throw new IllegalStateException("The controller stopped early; see " + log + ".");
        }
      } finally {
        stop(process);
      }
    }
    return new TrialResult(
        new MeasuredDelay(DelaySink.deliveries()), layouts, controller.estimates(folder), seconds);
  }

  /** Notes each change of parallelism, until the job has run for the length of a trial. */
  private NavigableMap<Instant, List<Integer>> follow(
      TrialCluster cluster, JobID job, Process controller) throws InterruptedException {
    NavigableMap<Instant, List<Integer>> layouts = new TreeMap<>();
    while (controller.isAlive()
        && (layouts.isEmpty() || Instant.now().isBefore(layouts.firstKey().plusSeconds(seconds)))) {
      List<Integer> now = cluster.parallelism(job);
      if (!now.isEmpty() && (layouts.isEmpty() || !now.equals(layouts.lastEntry().getValue()))) {
        layouts.put(Instant.now(), now);
      }
      Thread.sleep(POLL.toMillis());
    }
    return layouts;
  }

  private static void stop(Process process) throws InterruptedException {
    process.destroy();
    if (!process.waitFor(20, TimeUnit.SECONDS)) {
      process.destroyForcibly().waitFor();
    }
  }
}
