package io.millrace.kubernetes;

import io.millrace.error.Failure;
import io.millrace.flink.ClusterSettings;
import io.millrace.job.JobKey;
import io.millrace.scale.loop.Choice;
import io.millrace.watch.Narrator;
import io.millrace.watch.Owner;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/** Keeps each job's resource in step with the parallelism that Millrace has chosen for it. */
final class Keeper implements Owner {
  private static final Duration AFTER_REFUSAL = Duration.ofMinutes(1);

  private final Function<JobKey, Optional<ManagedJob>> jobs;
  private final Resources resources;
  private final Lasting lasting;
  private final Narrator narrator;
  private final Map<JobKey, String> said = new ConcurrentHashMap<>();
  private final Map<String, Written> written = new ConcurrentHashMap<>();
  private final Map<JobKey, Long> refusedAtNanos = new ConcurrentHashMap<>();

  /**
   * @param onto the version of the resource before the edit, which is seen for a moment longer
   */
  private record Written(String onto, String overrides) {}

  Keeper(
      Function<JobKey, Optional<ManagedJob>> jobs,
      Resources resources,
      Lasting lasting,
      Narrator narrator) {
    this.jobs = jobs;
    this.resources = resources;
    this.lasting = lasting;
    this.narrator = narrator;
  }

  @Override
  public boolean autoscales(JobKey key) {
    return jobs.apply(key).filter(job -> ClusterSettings.isAutoscaled(job.settings())).isPresent();
  }

  @Override
  public boolean keep(JobKey key, Choice choice, BooleanSupplier leave) {
    ManagedJob job = jobs.apply(key).orElse(null);
    if (job == null || lasting == Lasting.NONE) {
      return true;
    }
    Overrides overrides;
    try {
      overrides = new Overrides(job.resource(), choice.original(), choice.parallelism());
    } catch (IllegalArgumentException e) {
      return say(key, "The resource's " + Overrides.KEY + " is not a map, so it is left alone.");
    }
    Optional<String> redeploys = Overrides.whyRedeployed(job);
    if (overrides.areRecorded()) {
      return true;
    } else if (lasting == Lasting.PRINT) {
      return say(
          key,
          "To make %s last, merge this into the %s%s: %s"
              .formatted(
                  choice.applied() ? "this parallelism" : "the advice",
                  job.resource().kind(),
                  redeploys.map(why -> ", which redeploys the job, as " + why).orElse(""),
                  overrides.patch()));
    } else if (!choice.applied()) {
      return true;
    } else if (redeploys.isPresent()) {
      return say(
          key,
          "The parallelism is not recorded, because the operator would redeploy the job: %s."
              .formatted(redeploys.get()));
    } else if (ClusterSettings.hasAutoscaler(job.settings())) {
      return say(
          key,
          "The parallelism is not recorded, because job.autoscaler.enabled would overrule it.");
    }
    Written last = written.get(job.resource().uid());
    if (last != null && last.overrides().equals(overrides.toString())) {
      // To write it again would start a fight with a GitOps tool, and each round may redeploy.
      return last.onto().equals(job.resource().version())
          || say(key, "Someone has changed the recorded parallelism, so it is not recorded again.");
    }
    return record(job, overrides, leave);
  }

  /** What was written stays known, since a job is also absent while it is redeployed. */
  void forgetAllBut(Set<JobKey> present) {
    said.keySet().retainAll(present);
    refusedAtNanos.keySet().retainAll(present);
  }

  /** An edit that the operator has yet to carry out would take ours with it into a redeployment. */
  private boolean record(ManagedJob job, Overrides overrides, BooleanSupplier leave) {
    Long refused = refusedAtNanos.get(job.key());
    if (refused != null && System.nanoTime() - refused < AFTER_REFUSAL.toNanos()) {
      return true;
    } else if (!job.resource().isSettled() || !leave.getAsBoolean()) {
      return false;
    }
    try {
      if (!resources.patch(job.resource(), overrides.patch())) {
        return false;
      }
      written.put(
          job.resource().uid(), new Written(job.resource().version(), overrides.toString()));
      return say(job.key(), "The %s now holds %s.".formatted(job.resource().kind(), overrides));
    } catch (Failure e) {
      refusedAtNanos.put(job.key(), System.nanoTime());
      return say(job.key(), "The parallelism is not recorded. " + e.getMessage());
    }
  }

  /** Says what is not the same as last time, after which nothing is left to do. */
  private boolean say(JobKey key, String sentence) {
    if (!sentence.equals(said.put(key, sentence))) {
      narrator.noted(key, sentence);
    }
    return true;
  }
}
