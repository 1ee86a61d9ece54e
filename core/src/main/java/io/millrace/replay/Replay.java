package io.millrace.replay;

import io.millrace.job.Parallelism;
import io.millrace.job.Trace;
import io.millrace.job.Units;
import io.millrace.predict.Learned;
import io.millrace.scale.Budget;
import io.millrace.scale.Goal;
import io.millrace.scale.Policy;
import io.millrace.scale.Sizing;
import io.millrace.scale.guard.SlotPool;
import io.millrace.scale.loop.BlankJournal;
import io.millrace.scale.loop.Engine;
import io.millrace.scale.loop.Lineage;
import io.millrace.scale.loop.Memory;
import io.millrace.scale.loop.Mode;
import io.millrace.scale.loop.Orders;
import io.millrace.scale.loop.Pilot;
import io.millrace.scale.loop.Pins;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** A job, a load and a goal, to be run under one controller after another. It is deterministic. */
public final class Replay {
  private static final double FIRST_UTILISATION = 0.7;

  private final Blueprint job;
  private final Trace load;
  private final Goal goal;
  private final Optional<Parallelism> first;
  private final double[] rates;
  private final Sizes sizes;

  /**
   * @param load at least one step long
   * @param first the parallelism to start at; by default, one that the first rate keeps 70% busy
   */
  public Replay(Blueprint job, Trace load, Goal goal, Optional<Parallelism> first) {
    this.job = job;
    this.load = load;
    this.goal = goal;
    this.first = first;
    double step = Units.seconds(job.metering().step());
    rates = new double[Math.toIntExact(load.length().dividedBy(job.metering().step()))];
    Arrays.setAll(rates, i -> load.rateAt(i * step));
    sizes = new Sizes(job, 2 * load.peak().perSecond());
  }

  public Trace load() {
    return load;
  }

  /** The same, on a part of the load. */
  public Replay span(Duration skip, Duration atMost) {
    return new Replay(job, load.span(skip, atMost), goal, first.filter(it -> skip.isZero()));
  }

  /** Under Millrace's own loop, which knows nothing of the job but how long a restart takes. */
  public Course under(Supplier<Policy> policy) {
    Orders orders =
        new Orders(
            goal, policy, Mode.APPLY, List.of(), List.of(), Optional.empty(), new SlotPool());
    Memory known =
        new Memory(
            "",
            load.start(),
            new Learned(Map.of(), job.restarts().pause(), Map.of(), Optional.empty()),
            Budget.initial(goal, load.start()),
            new Pins(Map.of(), Set.of()),
            start(),
            Optional.empty(),
            Optional.empty(),
            Lineage.UNTOUCHED,
            Optional.empty());
    return controlledBy(
        engine -> new Pilot(engine, new BlankJournal(Optional.of(known)), orders)::step);
  }

  /** Under any controller, which is run once after each step. */
  public Course controlledBy(Function<Engine, Runnable> controller) {
    return run(start(), controller::apply);
  }

  /** On a schedule that was fixed beforehand. */
  public Course following(List<Change> schedule) {
    Deque<Change> ahead = new ArrayDeque<>(schedule);
    return run(
        ahead.remove().parallelism(),
        engine ->
            () -> {
              while (!ahead.isEmpty() && ahead.element().at().compareTo(engine.elapsed()) <= 0) {
                engine.rescale(ahead.remove().parallelism());
              }
            });
  }

  /** Never rescaled, with the usual headroom above the highest rate. */
  public Course provisionedForPeak() {
    Parallelism peak = sizes.carrying(Sizing.HEADROOM * load.peak().perSecond()).parallelism();
    return following(List.of(new Change(Duration.ZERO, peak)));
  }

  /** On the cheapest schedule found with knowledge of the whole load. */
  public Course inHindsight() {
    return following(new Hindsight(job, sizes, rates, goal).schedule());
  }

  private Parallelism start() {
    return first.orElseGet(() -> sizes.carrying(rates[0] / FIRST_UTILISATION).parallelism());
  }

  private Course run(Parallelism start, Function<SimulatedJob, Runnable> controller) {
    Duration step = job.metering().step();
    SimulatedJob engine = new SimulatedJob(job, load.start(), start);
    Runnable control = controller.apply(engine);
    Course course = new Course(step, rates.length, goal.bound());
    course.add(new Change(Duration.ZERO, start));
    Parallelism paid = start;
    int slots = start.slots(job.graph());
    for (int i = 0; i < rates.length; i++) {
      engine.step(rates[i]);
      if (!engine.parallelism().equals(paid)) {
        paid = engine.parallelism();
        slots = paid.slots(job.graph());
        course.add(new Change(step.multipliedBy(i), paid));
      }
      course.add(slots, sizes.idealSlots(rates[i]), engine.delay());
      control.run();
    }
    return course;
  }
}
