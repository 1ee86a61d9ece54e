package io.millrace.fake;

import io.millrace.job.Edge;
import io.millrace.job.Jvm;
import io.millrace.job.Operator;
import io.millrace.job.OperatorId;
import io.millrace.job.OperatorSample;
import io.millrace.job.SubtaskSample;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/** One operator of a {@link FakeJob}: the truth about it, which tests set, and its counters. */
public final class Stage {
  final OperatorId id;
  final List<Edge> inputs = new ArrayList<>();
  int parallelism = 1;
  int requested = 1;
  double queue;

  public double recordsPerSecond;
  public double selectivity = 1;
  public double shareOfInput = 1;
  public double hotShare;
  public int keyGroups = 128;
  public int partitions;
  public String slotGroup = "default";
  public double externalCap = Double.POSITIVE_INFINITY;
  public double fetchLimit = Double.POSITIVE_INFINITY;
  public IntToDoubleFunction slowdown = subtasks -> 1;
  public int windowSeconds;
  public boolean transactional;
  public boolean reportsBusyTime = true;
  public boolean reportsBacklog = true;
  public boolean reportsPartitions = true;
  public boolean reportsCounts = true;
  public double gcShare;
  public double cpuLoad = 0.2;
  public double watermark = Double.NaN;

  private double[] in = new double[0];
  private double[] busy = new double[0];
  private double[] blocked = new double[0];
  private double[] shares = new double[0];
  private double out;
  private double clock;
  private double gcSeconds;
  private double inWindow;

  Stage(String name, double recordsPerSecond) {
    this.id = new OperatorId(name);
    this.recordsPerSecond = recordsPerSecond;
  }

  public Stage after(Stage producer, Edge.Kind kind) {
    inputs.add(new Edge(producer.id, kind));
    return this;
  }

  public Stage at(int subtasks) {
    parallelism = subtasks;
    requested = subtasks;
    return this;
  }

  public OperatorId id() {
    return id;
  }

  public int parallelism() {
    return parallelism;
  }

  Operator operator() {
    return new Operator(id, id.value(), keyGroups, slotGroup, inputs, transactional);
  }

  void restart() {
    in = new double[parallelism];
    busy = new double[parallelism];
    blocked = new double[parallelism];
    shares = shares();
    out = 0;
    clock = 0;
  }

  /** Works for a moment, emitting no more than there is room for. Returns what it emits. */
  double work(double now, double seconds, double room, double warmth) {
    double busiest = Arrays.stream(shares).max().orElseThrow();
    double cost = slowdown.applyAsDouble(parallelism) / recordsPerSecond / (1 - gcShare) / warmth;
    double own = Math.min(1 / cost, fetchLimit) / busiest;
    double wanted = Math.min(queue, Math.min(own, externalCap) * seconds);
    double taken = windowSeconds > 0 ? wanted : Math.min(wanted, room / selectivity);
    if (externalCap < own && queue > wanted) {
      cost = 1 / (externalCap * busiest); // Waiting for the outside counts as busy.
    }
    queue -= taken;
    clock += seconds;
    gcSeconds += gcShare * seconds;
    for (int i = 0; i < parallelism; i++) {
      double working = taken * shares[i] * cost;
      in[i] += taken * shares[i];
      busy[i] += working;
      blocked[i] += taken < wanted && shares[i] > 0 ? seconds - working : 0;
    }
    inWindow += taken * selectivity;
    boolean emits =
        windowSeconds == 0
            || Math.floor(now / windowSeconds) > Math.floor((now - seconds) / windowSeconds);
    double emitted = emits ? inWindow : 0;
    inWindow -= emitted;
    out += emitted;
    return emitted;
  }

  OperatorSample sample(int attempt) {
    List<SubtaskSample> subtasks = new ArrayList<>();
    for (int i = 0; i < parallelism; i++) {
      subtasks.add(
          new SubtaskSample(
              attempt,
              false,
              reportsCounts ? in[i] : Double.NaN,
              out * shares[i],
              in[i] * 20,
              reportsBusyTime ? 1000 * busy[i] : Double.NaN,
              reportsBusyTime ? 1000 * (clock - busy[i] - blocked[i]) : 0,
              1000 * blocked[i],
              inputs.isEmpty() && reportsBacklog ? queue * shares[i] : Double.NaN,
              watermark));
    }
    Jvm jvm = new Jvm(1, 1e8, 1e9, 1000 * gcSeconds, gcShare, 50, cpuLoad);
    return new OperatorSample(requested, subtasks, reportsPartitions ? partitions : 0, jvm);
  }

  /** Deals out key groups or partitions one by one, as Flink does. */
  private double[] shares() {
    boolean keyed = inputs.stream().anyMatch(input -> input.kind() == Edge.Kind.HASH);
    int units = keyed ? keyGroups : partitions > 0 ? partitions : parallelism;
    double[] dealt = new double[parallelism];
    for (int unit = 0; unit < units; unit++) {
      dealt[keyed ? unit * parallelism / units : unit % parallelism] += (1 - hotShare) / units;
    }
    dealt[0] += hotShare;
    return dealt;
  }
}
