package io.millrace.watch;

import static java.util.Objects.requireNonNull;

import io.millrace.flink.FlinkCluster.Listed;
import io.millrace.flink.FlinkJob;
import io.millrace.job.JobKey;
import io.millrace.scale.loop.Orders;
import io.millrace.scale.loop.Summary;
import io.millrace.store.Store;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Watches the jobs of one cluster as they come and go, each on a thread of its own. */
public final class Watch {
  private static final Duration LIST_EVERY = Duration.ofSeconds(1);

  private final Watched watched;
  private final Selection selection;
  private final Orders orders;
  private final Store store;
  private final Narrator narrator;
  private final Map<JobKey, JobLoop> loops = new LinkedHashMap<>();
  private final Map<String, JobKey> running = new HashMap<>();
  private final Repeater listing;

  private Watch(
      Watched watched, Selection selection, Orders orders, Store store, Narrator narrator) {
    this.watched = watched;
    this.selection = selection;
    this.orders = orders;
    this.store = store;
    this.narrator = narrator;
    listing = new Repeater("millrace-cluster", this::list);
  }

  public static Watch start(
      Watched watched, Selection selection, Orders orders, Store store, Narrator narrator) {
    return new Watch(watched, selection, orders, store, narrator);
  }

  /** Stops, and tells how each job that was seen running has fared. */
  public Map<JobKey, Summary> stop() {
    listing.stop();
    Map<JobKey, Summary> summaries = new LinkedHashMap<>();
    loops.forEach(
        (key, loop) -> {
          loop.stop();
          loop.summary().ifPresent(summary -> summaries.put(key, summary));
        });
    return summaries;
  }

  /** While the cluster does not answer, its jobs are taken to be still there. */
  private Duration list() {
    watched.cluster().jobs().ifPresent(this::follow);
    return LIST_EVERY;
  }

  private void follow(List<Listed> jobs) {
    Set<String> present = jobs.stream().map(Listed::id).collect(Collectors.toSet());
    for (Map.Entry<String, JobKey> job : Map.copyOf(running).entrySet()) {
      if (!present.contains(job.getKey())) {
        running.remove(job.getKey());
        requireNonNull(loops.get(job.getValue())).stop();
        narrator.noted(job.getValue(), "The job has ended.");
      }
    }
    for (Listed job : jobs) {
      if (!running.containsKey(job.id()) && selection.includes(job)) {
        JobKey key = keyFor(job);
        running.put(job.id(), key);
        FlinkJob deployment = watched.cluster().job(job.id(), watched.code().apply(job.id()));
        loops
            .computeIfAbsent(
                key, it -> new JobLoop(it, deployment, store.history(it), orders, narrator))
            .start(deployment);
      }
    }
  }

  /** Jobs that run under one name at the same time must not share a model, so they are numbered. */
  private JobKey keyFor(Listed job) {
    JobKey key = new JobKey(watched.name(), job.name());
    for (int twin = 2; running.containsValue(key); twin++) {
      key = new JobKey(watched.name(), job.name() + " (" + twin + ")");
    }
    return key;
  }
}
