package io.millrace.flink;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import io.millrace.job.Jvm;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** The JVM metrics of one snapshot: a request for each distinct set of TaskManagers. */
final class JvmMetrics {
  private static final String HEAP_USED = "Status.JVM.Memory.Heap.Used";
  private static final String HEAP_MAX = "Status.JVM.Memory.Heap.Max";
  private static final String GC_TIME = "Status.JVM.GarbageCollector.All.Time";
  private static final String GC_RATE = "Status.JVM.GarbageCollector.All.TimeMsPerSecond";
  private static final String THREADS = "Status.JVM.Threads.Count";
  private static final String CPU_NANOS = "Status.JVM.CPU.Time";
  private static final String QUERY =
      "/taskmanagers/metrics?agg=avg,max&get="
          + String.join(",", HEAP_USED, HEAP_MAX, GC_TIME, GC_RATE, THREADS, CPU_NANOS);

  private final Rest rest;
  private final Map<Set<String>, CompletableFuture<Jvm>> asked = new ConcurrentHashMap<>();
  private final Map<String, Integer> cores = new ConcurrentHashMap<>();
  private final Map<String, Integer> coresBefore;

  JvmMetrics(Rest rest) {
    this(rest, Map.of());
  }

  private JvmMetrics(Rest rest, Map<String, Integer> coresBefore) {
    this.rest = rest;
    this.coresBefore = coresBefore;
  }

  /** For the next snapshot of the same run, in which no TaskManager's cores can have changed. */
  JvmMetrics next() {
    return new JvmMetrics(rest, cores);
  }

  CompletableFuture<Jvm> of(Set<String> taskManagers) {
    return asked.computeIfAbsent(taskManagers, this::ask);
  }

  /** An operator on too many TaskManagers to name is taken to be on all of them. */
  private CompletableFuture<Jvm> ask(Set<String> taskManagers) {
    String named =
        QUERY
            + "&taskmanagers="
            + taskManagers.stream().map(Metrics::encoded).collect(joining(","));
    return rest.get(named.length() <= Metrics.LONGEST_QUERY ? named : QUERY)
        .thenCombine(
            coresOf(Collections.min(taskManagers)),
            (answer, each) -> parse(answer, taskManagers.size(), each));
  }

  private CompletableFuture<Integer> coresOf(String taskManager) {
    int known = coresBefore.getOrDefault(taskManager, 0);
    CompletableFuture<Integer> count =
        known > 0
            ? CompletableFuture.completedFuture(known)
            : rest.get("/taskmanagers/" + Metrics.encoded(taskManager))
                .thenApply(answer -> answer.at("/hardware/cpuCores").asInt());
    return count.thenApply(it -> cores.merge(taskManager, it, Math::max));
  }

  private static Jvm parse(JsonNode answer, int taskManagers, int cores) {
    Jvm.Cpu cpu = new Jvm.Cpu(Metrics.aggregate(answer, CPU_NANOS, "avg") / 1e9, cores);
    return new Jvm(
        taskManagers,
        Metrics.aggregate(answer, HEAP_USED, "avg"),
        Metrics.aggregate(answer, HEAP_MAX, "avg"),
        Metrics.aggregate(answer, GC_TIME, "avg"),
        Metrics.aggregate(answer, GC_RATE, "max") / 1000,
        Metrics.aggregate(answer, THREADS, "avg"),
        Optional.of(cpu).filter(it -> it.seconds() >= 0 && it.cores() > 0));
  }
}
