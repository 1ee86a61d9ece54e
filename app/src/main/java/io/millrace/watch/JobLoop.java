package io.millrace.watch;

import io.millrace.error.Failure;
import io.millrace.error.Secrets;
import io.millrace.flink.FlinkJob;
import io.millrace.job.JobGraph;
import io.millrace.job.JobKey;
import io.millrace.job.Parallelism;
import io.millrace.job.Units;
import io.millrace.scale.loop.Engine;
import io.millrace.scale.loop.Journal;
import io.millrace.scale.loop.Observation;
import io.millrace.scale.loop.Orders;
import io.millrace.scale.loop.Pilot;
import io.millrace.scale.loop.Summary;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Drives the pilot of one job, through one deployment after another. */
final class JobLoop implements Engine {
  private static final Duration WHILE_STARTING = Duration.ofMillis(250);
  private static final int HANDLES_SHOWN = 12;

  private final JobKey key;
  private final Narrator narrator;
  private final Pilot pilot;
  private FlinkJob job;
  private @Nullable Repeater repeater;
  private boolean introduced;
  private Pulse.State state = Pulse.State.STARTING;
  private String trouble = "";

  JobLoop(JobKey key, FlinkJob first, Journal journal, Orders orders, Narrator narrator) {
    this.key = key;
    this.job = first;
    this.narrator = narrator;
    pilot = new Pilot(this, new NarratedJournal(journal, key, narrator), orders);
  }

  /** Starts on a deployment. The loop must not be running. */
  void start(FlinkJob deployment) {
    job = deployment;
    introduced = false;
    repeater = new Repeater("millrace-job", this::round);
  }

  void stop() {
    if (repeater != null) {
      repeater.stop();
      repeater = null;
      attempt(pilot::suspend);
      narrator.beat(key, Pulse.State.ENDED);
    }
  }

  /** The loop must not be running. */
  Optional<Summary> summary() {
    return pilot.summary();
  }

  @Override
  public Observation observe() {
    Observation observation = job.observe();
    if (observation instanceof Observation.Running running) {
      introduce(running.snapshot().graph(), running.snapshot().parallelism());
    }
    state = Pulse.State.of(observation);
    return observation;
  }

  @Override
  public void rescale(Parallelism parallelism) throws RescaleFailed {
    job.rescale(parallelism);
  }

  private Duration round() {
    attempt(pilot::step);
    narrator.beat(key, trouble.isEmpty() ? state : Pulse.State.FAILING);
    return state == Pulse.State.STARTING
        ? WHILE_STARTING
        : Collections.max(List.of(job.refreshInterval(), pilot.nextLook()));
  }

  /** A full disk or an answer that makes no sense must not end the watch. It is said once. */
  private void attempt(Runnable work) {
    try {
      work.run();
      trouble = "";
    } catch (RuntimeException e) {
      String now = e instanceof Failure ? Failure.lineOf(e) : Secrets.masked("Unexpected " + e);
      if (!now.equals(trouble)) {
        narrator.noted(key, now + ". Nothing is changed until that passes.");
      }
      trouble = now;
    }
  }

  private void introduce(JobGraph graph, Parallelism parallelism) {
    if (introduced) {
      return;
    }
    introduced = true;
    String operators =
        graph.operators().stream()
            .limit(HANDLES_SHOWN)
            .map(it -> graph.handle(it.id()) + " " + parallelism.get(it.id()))
            .collect(Collectors.joining(", "));
    int more = graph.operators().size() - HANDLES_SHOWN;
    narrator.noted(
        key,
        "Running on %s: %s%s."
            .formatted(
                Units.count(parallelism.slots(graph), "slot"),
                operators,
                more > 0 ? " and " + more + " more" : ""));
  }
}
