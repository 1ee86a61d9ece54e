package io.millrace.fake;

import io.millrace.job.Edge;
import io.millrace.predict.Delay;
import io.millrace.predict.OperatorModel;
import io.millrace.scale.Bounds;
import io.millrace.scale.Goal;
import io.millrace.scale.Policy;
import io.millrace.scale.QuietPeriod;
import io.millrace.scale.guard.SlotPool;
import io.millrace.scale.loop.Mode;
import io.millrace.scale.loop.Orders;
import io.millrace.scale.loop.Pilot;
import io.millrace.scale.loop.Summary;
import io.millrace.scale.policy.Policies;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;

/** The real control loop on a fake job, which starts as a fast source and a stage of work. */
public final class Scenario {
  public final FakeJob job = new FakeJob();
  public final Stage source = job.stage("source", 100_000);
  public final Stage work;
  public final Logbook log = new Logbook();

  public Optional<Duration> objective = Optional.of(Duration.ofSeconds(10));
  public int rescalesPerDay = Goal.DEFAULT_RESCALES_PER_DAY;
  public OptionalInt maxSlots = OptionalInt.empty();
  public SlotPool pool = new SlotPool();
  public List<QuietPeriod> quiet = List.of();
  public Bounds bounds = Bounds.NONE;
  public boolean apply = true;
  public List<String> pin = List.of();
  public List<String> unpin = List.of();
  public Supplier<Policy> policy = Policies.named(Policies.DEFAULT).orElseThrow();
  public double pollSeconds = 5;

  private Pilot pilot;

  /** Each subtask of the work handles 1,000 records a second. */
  public Scenario(Edge.Kind edge) {
    work = job.stage("work", 1000).after(source, edge);
  }

  public Scenario() {
    this(Edge.Kind.REBALANCE);
  }

  /** Runs at a constant rate. */
  public Scenario run(double rate, double seconds) {
    job.rate = second -> rate;
    return run(seconds);
  }

  /** Runs under the orders as they are now. */
  public Scenario run(double seconds) {
    Goal goal = new Goal(objective, rescalesPerDay, maxSlots, quiet, bounds);
    Orders orders =
        new Orders(
            goal, policy, apply ? Mode.APPLY : Mode.ADVISE, pin, unpin, Optional.empty(), pool);
    if (pilot == null) {
      pilot = new Pilot(job, log, orders);
    }
    pilot.obey(orders);
    for (double end = job.now() + seconds; job.now() < end; ) {
      job.advance(pollSeconds);
      pilot.step();
    }
    return this;
  }

  /** The next run is by a new pilot, with the orders as they are then. */
  public void restartMillrace() {
    pilot.suspend();
    pilot = null;
  }

  /** The next run is by a new pilot, which finds only what the last had written by itself. */
  public void killMillrace() {
    pilot = null;
  }

  public Pilot pilot() {
    return pilot;
  }

  public Summary summary() {
    return pilot.summary().orElseThrow();
  }

  public Delay delay() {
    return summary().delay().orElseThrow();
  }

  public OperatorModel learned(Stage stage) {
    pilot.suspend();
    return log.recall().orElseThrow().learned().operators().get(stage.id());
  }
}
