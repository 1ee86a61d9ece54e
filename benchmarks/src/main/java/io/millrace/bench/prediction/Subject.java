package io.millrace.bench.prediction;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A workload under forced skew and a changing load.
 *
 * @param warmUp lets the JIT compiler finish, and is not recorded
 * @param training the runs that the models learn from
 * @param test a run at a parallelism and under a load that none of those had
 */
record Subject(
    String name,
    String options,
    Map<String, String> settings,
    Run warmUp,
    List<Run> training,
    Run test) {
  private static final int WARM_UP = 15;
  private static final int TRAINING = 33;
  private static final int TEST = 43;
  private static final int HIGHEST_WARM_UP_RATE = 20_000;

  /**
   * Records leave in small batches, as they do in the paper's engine. Small buffers also make an
   * overload reach the source within seconds.
   */
  private static final Map<String, String> SMALL_BATCHES = buffers("5ms", "4kb");

  private static final Map<String, String> FLINKS_DEFAULTS = buffers("100ms", "32kb");

  static final Subject GEMM =
      new Subject(
          "gemm",
          "--by-key --top-share 0.3 --size 200",
          SMALL_BATCHES,
          new Run("gemm=1", "2000", WARM_UP, 0),
          List.of(
              new Run("gemm=1,matrix-a=2,matrix-b=2", "sine:80,280,42s", TRAINING, 1),
              new Run("gemm=3,matrix-a=1,matrix-b=3", "sawtooth:150,420,33s", TRAINING, 2),
              new Run("gemm=1,matrix-a=3,matrix-b=1", "sine:280,100,52s", TRAINING, 3)),
          new Run("gemm=2,matrix-a=2,matrix-b=3", "sine:120,300,32s", TEST, 4));

  static final Subject SLEEP =
      new Subject(
          "speed-of-light-sleep",
          "--by-key --top-share 0.15",
          SMALL_BATCHES,
          new Run("sleep-1=16,sleep-2=16", "1200", WARM_UP, 0),
          List.of(
              new Run("sleep-1=2,sleep-2=2,emit-1=1", "sine:120,340,42s", TRAINING, 1),
              new Run("sleep-1=4,sleep-2=3,emit-1=2", "sawtooth:150,420,33s", TRAINING, 2),
              new Run("sleep-1=3,sleep-2=2,emit-1=3", "sine:400,150,52s", TRAINING, 3)),
          new Run("sleep-1=5,sleep-2=4,emit-1=2", "sine:180,400,32s", TEST, 4));

  static final List<Subject> ALL =
      Stream.concat(quick(SMALL_BATCHES, 1).stream(), Stream.of(GEMM, SLEEP)).toList();

  /** The quick workloads at ten times their rates, where buffers fill before they are flushed. */
  static final List<Subject> LOADED = quick(FLINKS_DEFAULTS, 10);

  private static List<Subject> quick(Map<String, String> settings, int times) {
    return List.of(
        quick("speed-of-light", "emit-1", "emit-2", settings, times * 1000),
        quick("grep-count", "unigram", "count", settings, times * 300),
        quick("unique-sort", "unique-a", "sort-b", settings, times * 500));
  }

  /** A workload whose stages take microseconds, at one to three times a lowest rate. */
  private static Subject quick(
      String name, String first, String second, Map<String, String> settings, int low) {
    String stages = first + "=%d," + second + "=%d";
    int high = 3 * low;
    return new Subject(
        name,
        "--by-key --zipf 1.1",
        settings,
        new Run(
            stages.formatted(2, 2),
            String.valueOf(Math.min(10 * low, HIGHEST_WARM_UP_RATE)),
            WARM_UP,
            0),
        List.of(
            new Run(stages.formatted(1, 2), shape("sine", low, high, 42), TRAINING, 1),
            new Run(stages.formatted(4, 1), shape("sawtooth", low, high, 33), TRAINING, 2),
            new Run(stages.formatted(2, 4), shape("sine", high, low, 52), TRAINING, 3)),
        new Run(stages.formatted(3, 3), shape("sine", low, high, 32), TEST, 4));
  }

  private static Map<String, String> buffers(String timeout, String size) {
    return Map.of(
        "parallelism.default",
        "1",
        "execution.buffer-timeout.interval",
        timeout,
        "taskmanager.memory.segment-size",
        size,
        "taskmanager.network.memory.buffer-debloat.enabled",
        "false");
  }

  private static String shape(String name, int from, int to, int seconds) {
    return "%s:%d,%d,%ds".formatted(name, from, to, seconds);
  }
}
