package io.millrace.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.job.Edge;
import io.millrace.job.JobGraph;
import io.millrace.job.JobKey;
import io.millrace.job.Operator;
import io.millrace.job.OperatorId;
import io.millrace.job.OperatorSample;
import io.millrace.job.Parallelism;
import io.millrace.job.Snapshot;
import io.millrace.job.Trace;
import io.millrace.job.WindowSample;
import io.millrace.predict.Skew;
import io.millrace.replay.Blueprint;
import io.millrace.replay.Mechanics;
import io.millrace.replay.Metering;
import io.millrace.replay.Replay;
import io.millrace.replay.Restarts;
import io.millrace.scale.Goal;
import io.millrace.scale.guard.SlotPool;
import io.millrace.scale.loop.Engine;
import io.millrace.scale.loop.Engine.RescaleFailed;
import io.millrace.scale.loop.Mode;
import io.millrace.scale.loop.Observation;
import io.millrace.scale.loop.Orders;
import io.millrace.scale.loop.Pilot;
import io.millrace.scale.loop.Summary;
import io.millrace.scale.policy.Policies;
import io.millrace.store.Lease;
import io.millrace.store.Store;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A simulated job, which the real loop watches and writes into a store. */
public final class Recorded {
  public static final Instant END = Instant.parse("2030-01-01T12:00:00Z");
  public static final Duration OBJECTIVE = Duration.ofSeconds(30);
  public static final String HOSTILE =
      "</script><img src=x onerror=\"document.title='run'\">${main} \\ é\n<!--";

  private static final Duration STEP = Duration.ofSeconds(10);
  private static final WindowSample WINDOWS =
      new WindowSample(
          42e6,
          1200,
          Optional.of(new WindowSample.Packing(0.25, Optional.of(Duration.ofSeconds(4)))));

  private final List<Operator> operators = new ArrayList<>();
  private final Map<OperatorId, Mechanics> mechanics = new HashMap<>();

  public String cluster = "http://flink:8081";
  public Mode mode = Mode.APPLY;
  public Instant end = END;
  public Duration length = Duration.ofMinutes(30);

  /** By the share of its time that has passed. */
  public DoubleUnaryOperator rate = share -> 2500 - 2000 * Math.cos(2 * Math.PI * share);

  /** Of every operator at the start; 0 to suit the first rate. */
  public int subtasks;

  /** A source, a slow lookup and windows with a hot key. */
  public static Recorded chain() {
    return new Recorded()
        .stage("source", 100_000, 0)
        .stage("lookup", 1000, 0, "source")
        .stage("windows", 4000, 0.4, "lookup");
  }

  public Recorded stage(String name, double recordsPerSecond, double hotShare, String... inputs) {
    Edge.Kind kind = hotShare > 0 ? Edge.Kind.HASH : Edge.Kind.REBALANCE;
    List<Edge> edges = Stream.of(inputs).map(it -> new Edge(new OperatorId(it), kind)).toList();
    OperatorId id = new OperatorId(name);
    operators.add(new Operator(id, name, 128, "default", edges, Set.of()));
    Skew skew = new Skew(hotShare, 1 - hotShare);
    mechanics.put(id, Mechanics.linear(recordsPerSecond, 1, hotShare > 0 ? 128 : 0, skew));
    return this;
  }

  /** Holds too many slots, and is only advised. */
  public Recorded oversized() {
    mode = Mode.ADVISE;
    subtasks = 12;
    return this;
  }

  /** Cannot keep up, nor could it at any size, and is only advised. */
  public Recorded overloaded() {
    mode = Mode.ADVISE;
    subtasks = 2;
    rate = share -> 12_000;
    return this;
  }

  public Summary into(Store store, String name) {
    JobKey key = new JobKey(cluster, name);
    setMode(store, key, mode);
    JobGraph graph = new JobGraph(operators);
    Restarts restarts = Restarts.taking(Duration.ofSeconds(2));
    Blueprint job =
        new Blueprint(graph, mechanics, Map.of(), restarts, Metering.exact(STEP), Optional.empty());
    long steps = length.dividedBy(STEP);
    double[] rates =
        IntStream.rangeClosed(0, (int) steps)
            .mapToDouble(it -> rate.applyAsDouble((double) it / steps))
            .toArray();
    Goal goal = Goal.KEEP_UP.within(OBJECTIVE);
    Orders orders =
        new Orders(
            goal,
            Policies.named(Policies.DEFAULT).orElseThrow(),
            mode,
            List.of(),
            List.of(),
            Optional.empty(),
            new SlotPool());
    Optional<Parallelism> first =
        Optional.of(Parallelism.of(graph, id -> subtasks)).filter(it -> subtasks > 0);
    AtomicReference<Pilot> pilot = new AtomicReference<>();
    new Replay(job, Trace.every(STEP, end.minus(length), rates), goal, first)
        .controlledBy(
            engine -> {
              pilot.set(new Pilot(new Windowed(engine), store.history(key), orders));
              return pilot.get()::step;
            });
    pilot.get().suspend();
    return pilot.get().summary().orElseThrow();
  }

  static void setMode(Store store, JobKey job, Mode mode) {
    Lease lease = store.controls().lease(job, "a test", () -> 0);
    assertThat(lease.hold(mode)).isPresent();
    lease.release();
  }

  /** Adds window state to the operator named "windows". */
  private record Windowed(Engine engine) implements Engine {
    @Override
    public Observation observe() {
      Observation seen = engine.observe();
      if (!(seen instanceof Observation.Running running)) {
        return seen;
      }
      Snapshot plain = running.snapshot();
      Map<OperatorId, OperatorSample> samples = new HashMap<>(plain.operators());
      samples.computeIfPresent(
          new OperatorId("windows"),
          (id, it) ->
              new OperatorSample(
                  it.requested(),
                  it.subtasks(),
                  it.partitions(),
                  it.jvm(),
                  it.probe(),
                  Optional.of(WINDOWS)));
      return new Observation.Running(
          new Snapshot(
              plain.at(),
              plain.deployment(),
              plain.graph(),
              samples,
              plain.checkpoints(),
              plain.cluster()));
    }

    @Override
    public void rescale(Parallelism parallelism) throws RescaleFailed {
      engine.rescale(parallelism);
    }
  }
}
