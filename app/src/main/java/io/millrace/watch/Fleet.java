package io.millrace.watch;

import io.millrace.error.BadInput;
import io.millrace.error.Failure;
import io.millrace.job.JobGraph;
import io.millrace.job.JobKey;
import io.millrace.scale.loop.Summary;
import io.millrace.store.Controls;
import io.millrace.store.Lease;
import io.millrace.store.Store;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/**
 * One Millrace's clusters, which may come and go, as may their jobs. Each cluster and each job has
 * a thread of its own, so none delays another. Safe for use by several threads.
 */
public final class Fleet {
  /** Of the jobs that have ended, so many are kept for the summary. The store has them all. */
  static final int ENDED_KEPT = 100;

  private final Controls controls;
  private final String holder;
  private final Selection selection;
  private final Narrator narrator;
  private final Repeater renewal;
  private final Map<Watched, Watch> watches = new LinkedHashMap<>();
  private final Map<JobKey, Summary> summaries = new LinkedHashMap<>();
  private volatile Rules rules;
  private volatile boolean stopped;

  /**
   * Starts with no cluster.
   *
   * @param holder this Millrace's name on leases. Millraces of one name do not wait for each other
   */
  public Fleet(Store store, String holder, Selection selection, Rules rules, Narrator narrator) {
    this.controls = store.controls();
    this.holder = holder;
    this.selection = selection;
    this.rules = rules;
    this.narrator = narrator;
    renewal = new Repeater("millrace-leases", this::renew, () -> {});
  }

  /** A name that no other Millrace has. */
  public static String newHolder() {
    return UUID.randomUUID().toString();
  }

  /** Returns at once, whether or not the cluster answers. */
  public synchronized void add(Watched cluster) {
    if (!stopped) {
      watches.computeIfAbsent(cluster, it -> new Watch(it, this));
    }
  }

  /** Returns once nothing more is done to the cluster's jobs. It does not wait for the cluster. */
  public synchronized void remove(Watched cluster) {
    Watch watch = watches.remove(cluster);
    if (watch != null) {
      watch.stop();
    }
  }

  /** Adds and removes clusters, so that it has just these. */
  public synchronized void keepTo(List<Watched> clusters) {
    List.copyOf(watches.keySet()).stream()
        .filter(it -> !clusters.contains(it))
        .forEach(this::remove);
    clusters.forEach(this::add);
  }

  /** Takes effect in each job's next round. */
  public void obey(Rules newer) {
    rules = newer;
  }

  /** Those that are watched now, in whichever mode. */
  public synchronized List<JobKey> jobs() {
    return watches.values().stream().flatMap(watch -> watch.jobs().stream()).toList();
  }

  /** Of the jobs that this Millrace has seen running, and still watches. */
  public synchronized Map<JobKey, JobGraph> graphs() {
    Map<JobKey, JobGraph> graphs = new LinkedHashMap<>();
    watches.values().forEach(watch -> graphs.putAll(watch.graphs()));
    return graphs;
  }

  /** Stops, hands over every lease, and tells how each job that was seen running has fared. */
  public synchronized Map<JobKey, Summary> stop() {
    stopped = true;
    watches.values().forEach(Watch::interrupt);
    List.copyOf(watches.keySet()).forEach(this::remove);
    renewal.close();
    synchronized (summaries) {
      return new LinkedHashMap<>(summaries);
    }
  }

  Rules rules() {
    return rules;
  }

  Selection selection() {
    return selection;
  }

  Narrator narrator() {
    return narrator;
  }

  Lease lease(JobKey job) {
    return controls.lease(job, holder, System::nanoTime);
  }

  /** Gives a job that is back the summary of its earlier deployments. */
  Optional<Summary> takeSummary(JobKey job) {
    synchronized (summaries) {
      return Optional.ofNullable(summaries.remove(job));
    }
  }

  void keepSummary(JobKey job, Summary summary) {
    synchronized (summaries) {
      summaries.merge(job, summary, Summary::followedBy);
      if (!stopped && summaries.size() > ENDED_KEPT) {
        summaries.remove(summaries.keySet().iterator().next());
      }
    }
  }

  private Duration renew() {
    try {
      controls.renew(holder);
    } catch (Failure | BadInput e) {
      // Each job's loop meets the same failure, and reports it.
    }
    return Lease.RENEW_EVERY;
  }
}
