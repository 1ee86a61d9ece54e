package io.millrace.bench.autopilot;

import io.millrace.bench.autopilot.jobs.DelaySink;
import io.millrace.bench.autopilot.jobs.SteppedJob;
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
record Trial(SteppedJob job, Controller controller) {
  static final Duration OBJECTIVE = Duration.ofSeconds(1);
  static final int STEP_SECOND = 25;
  static final int SECONDS = 80;

  private static final Duration POLL = Duration.ofMillis(250);

  TrialResult run() throws Exception {
    Path folder = Checkout.TRIALS.resolve(job + "-" + controller.name());
    FileUtils.deleteDirectory(folder.toFile());
    Files.createDirectories(folder);
    DelaySink.forget();

    NavigableMap<Instant, List<Integer>> layouts;
    try (TrialCluster cluster = new TrialCluster(folder.resolve("checkpoints"))) {
      JobGraph graph = job.graph(cluster.settings(), Duration.ofSeconds(STEP_SECOND));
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
        new MeasuredDelay(DelaySink.deliveries()), layouts, controller.estimates(folder));
  }

  /** Notes each change of parallelism, until the job has run for the length of a trial. */
  private static NavigableMap<Instant, List<Integer>> follow(
      TrialCluster cluster, JobID job, Process controller) throws InterruptedException {
    NavigableMap<Instant, List<Integer>> layouts = new TreeMap<>();
    while (controller.isAlive()
        && (layouts.isEmpty() || Instant.now().isBefore(layouts.firstKey().plusSeconds(SECONDS)))) {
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
