package io.millrace.watch;

import io.millrace.job.JobKey;
import io.millrace.scale.loop.Memory;
import io.millrace.store.Brake;
import io.millrace.store.Control;
import io.millrace.store.Controls;
import io.millrace.store.Store;
import io.millrace.store.Vigil;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Pauses, resumes and restores some of a store's jobs, for every Millrace that uses the store. */
public final class Brakes {
  private static final Duration LOOK_EVERY = Duration.ofMillis(100);

  private final Store store;
  private final Controls controls;
  private final boolean all;
  private final Set<JobKey> named;
  private final Map<JobKey, Vigil> vigils = new HashMap<>();

  /** With no job named, the brakes are also for the jobs that are yet to come. */
  public Brakes(Store store, Selection selection) {
    this.store = store;
    controls = store.controls();
    all = selection.jobs().isEmpty();
    Map<JobKey, String> ids = new LinkedHashMap<>();
    for (Control control : all ? List.<Control>of() : controls.all()) {
      ids.put(control.job(), memory(control).map(Memory::deployment).orElse(""));
    }
    selection.check(ids);
    named =
        ids.keySet().stream()
            .filter(job -> selection.includes(job, ids.getOrDefault(job, "")))
            .collect(Collectors.toSet());
  }

  public List<Control> jobs() {
    return controls.all().stream().filter(it -> all || named.contains(it.job())).toList();
  }

  /** Lets no rescale begin, and waits for those under way for as long as their Millrace lives. */
  public void pause(Duration patience) {
    set(Brake.PAUSED);
    awaitNone(it -> it.rescaling() && isAttended(it), patience);
  }

  public void resume() {
    set(Brake.NONE);
  }

  /**
   * Orders paused jobs back to their first parallelism, and returns those that may have left it.
   */
  public List<JobKey> orderBack() {
    List<JobKey> moved = new ArrayList<>();
    for (Control control : jobs()) {
      if (memory(control).flatMap(it -> it.lineage().original()).isPresent()) {
        moved.add(control.job());
      }
      controls.brake(
          control.job(), moved.contains(control.job()) ? Brake.RESTORING : Brake.RESTORED);
    }
    return moved;
  }

  /** Whether a Millrace holds the job that has not been found dead over the calls so far. */
  public boolean isAttended(Control control) {
    return !vigils
        .computeIfAbsent(control.job(), it -> new Vigil(System::nanoTime))
        .isAbandoned(control);
  }

  public void awaitNone(Predicate<Control> pending, Duration patience) {
    long deadline = System.nanoTime() + patience.toNanos();
    while (!jobs().stream().filter(pending).toList().isEmpty()
        && System.nanoTime() - deadline < 0) {
      LockSupport.parkNanos(LOOK_EVERY.toNanos());
    }
  }

  private void set(Brake brake) {
    if (all) {
      controls.brakeAll(brake);
    }
    named.forEach(job -> controls.brake(job, brake));
  }

  private Optional<Memory> memory(Control control) {
    return store.history(control.job()).recall();
  }
}
