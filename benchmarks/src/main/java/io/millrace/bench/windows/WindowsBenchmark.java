package io.millrace.bench.windows;

import static io.millrace.bench.figure.Target.ratioAtLeast;
import static io.millrace.bench.figure.Target.ratioAtMost;
import static org.apache.flink.util.Preconditions.checkArgument;

import io.millrace.bench.figure.Benchmark;
import io.millrace.bench.figure.Figure;
import io.millrace.bench.figure.Target;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.function.ToDoubleFunction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Each figure runs the trials that it needs, once, and checks that their results are equal. */
@Command(
    name = "windows",
    description =
        "Windows against Flink's DataStream and SQL windows, Hazelcast Jet and the poster.",
    mixinStandardHelpOptions = true)
public final class WindowsBenchmark extends Benchmark {
  private static final List<Workload> TOTALS =
      List.of(
          Workload.W1,
          Workload.W2,
          Workload.W3,
          Workload.W1_STRINGS,
          Workload.W2_DISORDERED,
          Workload.W1_X10);

  @Option(
      names = "--only",
      split = ",",
      paramLabel = "TEXT",
      description =
          "Measures only the figures whose names contain one of these, such as 'W2 ready'.")
  private List<String> only = List.of("");

  private final Map<Trial, Outcome> outcomes = new HashMap<>();
  private final List<Figure> figures = new ArrayList<>();

  @Override
  protected List<Figure> measure() {
    TOTALS.forEach(this::totals);
    packing();
    checkpoints();
    rocksDb();
    checkArgument(!figures.isEmpty(), "No figure's name contains any of %s.", only);
    return figures;
  }

  private void totals(Workload workload) {
    boolean sliding = !workload.size.equals(workload.slide);
    Trial ready = Spans.of(workload, Engine.READY_MADE);
    Trial jet = Spans.of(workload, Engine.JET);
    cpu("ready-made", ready, "Jet", jet, ratioAtMost(sliding ? 0.5 : 1));
    heap("ready-made", ready, "Jet", jet, sliding ? ratioAtMost(0.5) : Target.NONE);
    if (workload == Workload.W1 || workload == Workload.W2) {
      Trial sum = Spans.of(workload, Engine.READY_MADE_SUM);
      Trial deducting = Spans.of(workload, Engine.JET_SUM);
      cpu("sum alone", sum, "Jet with deduct", deducting, ratioAtMost(0.5));
      heap("sum alone", sum, "Jet with deduct", deducting, ratioAtMost(0.5));
    }
    Trial user = Spans.of(workload, Engine.USER_FUNCTION);
    Trial mergeable = Spans.of(workload, Engine.MERGEABLE);
    Target twentyfold = ratioAtMost(sliding ? 0.05 : 1);
    Target tenfold = sliding ? ratioAtMost(0.1) : Target.NONE;
    if (workload == Workload.W1_X10) {
      // Flink would need 15 GB for these keys, so it is given a tenth of them.
      Trial flink = Spans.of(Workload.W1, Engine.FLINK);
      Trial sql = Spans.of(Workload.W1, Engine.FLINK_SQL);
      cpu("user function", user, "Flink on W1", flink, twentyfold);
      cpu("mergeable", mergeable, "Flink SQL on W1", sql, tenfold);
    } else {
      cpu("user function", user, "Flink", Spans.of(workload, Engine.FLINK), twentyfold);
      cpu("mergeable", mergeable, "Flink SQL", Spans.of(workload, Engine.FLINK_SQL), tenfold);
    }
  }

  private void packing() {
    Trial packed = Spans.of(Workload.LINEAR_ROAD, Engine.PACKED);
    Trial poster = Spans.of(Workload.LINEAR_ROAD, Engine.POSTER);
    Trial unpacked = Spans.of(Workload.LINEAR_ROAD, Engine.UNPACKED);
    Trial reusing = Spans.of(Workload.LINEAR_ROAD, Engine.PACKED_REUSING);
    heap("packed", packed, "unpacked", unpacked, ratioAtMost(0.25));
    heap("packed", packed, "poster", poster, ratioAtMost(0.5));
    cpu("packed", packed, "poster", poster, ratioAtMost(0.2));
    cpu("packed", packed, "unpacked", unpacked, Target.NONE);
    cpu("packed and reusing results", reusing, "poster", poster, ratioAtMost(0.2));
  }

  private void checkpoints() {
    Trial with = Spans.withCheckpoints(true);
    Trial without = Spans.withCheckpoints(false);
    compare(
        "checkpoints, events/s",
        with,
        "none",
        without,
        ratioAtLeast(0.85),
        trial -> run(trial).eventsPerSecond());
    cpu("checkpoints", with, "none", without, Target.NONE);
    compare(
        "checkpoints, longest pause ms",
        with,
        "none",
        without,
        Target.atMost(250),
        trial -> run(trial).pauseMillis());
    add("W1-x10 checkpoints, completed", () -> run(with).checkpoints(), Target.atLeast(1));
  }

  private void rocksDb() {
    Trial ours = Spans.beyondTheHeap(Trial.Setup.ROCKSDB);
    Trial onHeap = Spans.beyondTheHeap(Trial.Setup.PLAIN);
    compare(
        "RocksDB, events/s",
        ours,
        "Flink",
        Spans.flinkBeyondTheHeap(),
        ratioAtLeast(10),
        trial -> run(trial).eventsPerSecond());
    add(
        "W1-x25 RocksDB, state / heap",
        () -> stateMegabytes(onHeap) * 1e6 / (Trial.SMALL_HEAP_MEGABYTES << 20),
        Target.atLeast(3));
  }

  private void cpu(String what, Trial ours, String peerName, Trial peer, Target target) {
    compare(what + ", CPU ns/event", ours, peerName, peer, target, trial -> run(trial).cpuNanos());
  }

  private void heap(String what, Trial ours, String peerName, Trial peer, Target target) {
    compare(what + ", state MB", ours, peerName, peer, target, this::stateMegabytes);
  }

  private void compare(
      String what,
      Trial ours,
      String peerName,
      Trial peer,
      Target target,
      ToDoubleFunction<Trial> figure) {
    String name = ours.workload().label() + " " + what;
    if (isWanted(name)) {
      figures.add(
          new Figure(
              name, figure.applyAsDouble(ours), peerName, figure.applyAsDouble(peer), target));
      Trial reference =
          ours.workload() == peer.workload() ? peer : Spans.of(ours.workload(), Engine.READY_MADE);
      run(ours).requireSameResults(run(reference));
    }
  }

  private void add(String name, DoubleSupplier figure, Target target) {
    if (isWanted(name)) {
      figures.add(new Figure(name, figure.getAsDouble(), target));
    }
  }

  private boolean isWanted(String name) {
    return only.stream().anyMatch(name::contains);
  }

  /** The heap above that of the same engine's job with no window. */
  private double stateMegabytes(Trial trial) {
    Engine floor = trial.engine().isJet() ? Engine.JET_WITHOUT_WINDOW : Engine.FLINK_WITHOUT_WINDOW;
    return run(trial).heapMegabytes() - run(Spans.of(trial.workload(), floor)).heapMegabytes();
  }

  private Outcome run(Trial trial) {
    return outcomes.computeIfAbsent(trial, WindowsBenchmark::runAndReport);
  }

  private static Outcome runAndReport(Trial trial) {
    long began = System.nanoTime();
    try {
      Outcome outcome = trial.run();
      System.err.printf(
          "%s %s: %.0f ns/event, %.1f MB (took %.0f s)%n",
          trial.workload().label(),
          trial.engine(),
          outcome.cpuNanos(),
          outcome.heapMegabytes(),
          (System.nanoTime() - began) / 1e9);
      return outcome;
    } catch (IOException | InterruptedException | ClassNotFoundException e) {
      throw new IllegalStateException("Could not run " + trial, e);
    }
  }
}
