package io.millrace.bench.commands;

import io.millrace.bench.figure.Figure;
import io.millrace.bench.figure.Target;
import io.millrace.testbed.Child;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jdbi.v3.core.Handle;

/**
 * What {@code watch} costs with 100 jobs, on a copy of the large store, while its dashboard is
 * scraped and probed.
 */
record WatchCost(Launcher millrace, Path large, Duration warmUp, Duration measured) {
  private static final Duration SCRAPE_EVERY = Duration.ofSeconds(30);

  /** A poll waits a moment for the refresh that it has set off. */
  private static final Duration POLL = SyntheticJob.REFRESH.plusMillis(100);

  /** A sample has a rate only if the counters have been refreshed since the one before. */
  private static final String FEWEST_SAMPLES =
      """
      SELECT min((SELECT count(arrivals_per_second) FROM sample
        WHERE sample.job = job.id AND at >= :from AND at < :until)) FROM job
      """;

  List<Figure> measure(String label, int clusters) throws IOException, InterruptedException {
    System.err.println("Watching " + label);
    Path store = Files.copy(large, millrace.folder().resolve(clusters + ".db"));
    try (StandIn flink = new StandIn(clusters, SyntheticJob.JOBS, millrace.folder())) {
      Stores.rehome(store, flink.addresses());
      List<String> words = new ArrayList<>(List.of("watch", "--port", "0"));
      words.addAll(List.of("--slo", Stores.OBJECTIVE.toSeconds() + "s"));
      words.addAll(List.of("--store", store.toString()));
      flink.addresses().forEach(it -> words.add(it.toString()));
      try (Child watch = millrace.start(words)) {
        return figures(label + ": ", watch, store);
      }
    } finally {
      Files.delete(store);
    }
  }

  private List<Figure> figures(String label, Child watch, Path store)
      throws IOException, InterruptedException {
    URI dashboard = Launcher.dashboardOf(watch);
    scrape(dashboard, warmUp);
    double heapBefore = liveMegabytes(watch);
    Duration cpuBefore = cpuTime(watch);
    Instant from = Instant.now();
    scrape(dashboard, measured);
    Duration cpu = cpuTime(watch).minus(cpuBefore);
    Instant until = Instant.now();
    double heap = liveMegabytes(watch);
    long threads = jcmd(watch, "Thread.print").lines().filter(it -> it.startsWith("\"")).count();
    double share =
        100.0 * (double) cpu.toMillis() / (double) Duration.between(from, until).toMillis();
    return List.of(
        new Figure(label + "CPU while warming up, s", (double) cpuBefore.toSeconds(), Target.NONE),
        new Figure(label + "CPU after that, % of a core", share, Target.atMost(10)),
        new Figure(label + "live heap, MB", heap, Target.atMost(256)),
        new Figure(label + "its growth while measured, MB", heap - heapBefore, Target.atMost(5)),
        new Figure(label + "threads", (double) threads, Target.NONE),
        new Figure(
            label + "fewest fresh samples of a job",
            fewestSamples(store, from, until),
            Target.atLeast((double) measured.dividedBy(POLL))));
  }

  private static void scrape(URI dashboard, Duration time)
      throws IOException, InterruptedException {
    long end = System.nanoTime() + time.toNanos();
    while (end - System.nanoTime() > 0) {
      PageTimes.fetch(dashboard.resolve("/metrics"));
      PageTimes.fetch(dashboard.resolve("/health"));
      TimeUnit.NANOSECONDS.sleep(Math.min(SCRAPE_EVERY.toNanos(), end - System.nanoTime()));
    }
  }

  private static int fewestSamples(Path store, Instant from, Instant until) {
    try (Handle database = Stores.open(store)) {
      return database
          .createQuery(FEWEST_SAMPLES)
          .bind("from", from.toEpochMilli())
          .bind("until", until.toEpochMilli())
          .mapTo(int.class)
          .one();
    }
  }

  private static Duration cpuTime(Child process) {
    return ProcessHandle.of(process.pid()).orElseThrow().info().totalCpuDuration().orElseThrow();
  }

  /** The histogram follows a full collection, and ends with the total of its bytes. */
  private static double liveMegabytes(Child process) throws IOException, InterruptedException {
    String histogram = jcmd(process, "GC.class_histogram").strip();
    return Double.parseDouble(histogram.substring(histogram.lastIndexOf(' '))) / 1e6;
  }

  private static String jcmd(Child process, String command)
      throws IOException, InterruptedException {
    String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
    return Child.run(new ProcessBuilder(jcmd, String.valueOf(process.pid()), command));
  }
}
