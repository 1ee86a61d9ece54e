package io.millrace.bench.prediction;

import java.util.List;

/**
 * A workload under forced skew and a changing load.
 *
 * @param warmUp lets the JIT compiler finish, and is not recorded
 * @param training the runs that the models learn from
 * @param test a run at a parallelism and under a load that none of those had
 */
record Subject(String name, String options, Run warmUp, List<Run> training, Run test) {
  private static final int WARM_UP = 9;
  private static final int TRAINING = 19;
  private static final int TEST = 22;

  static final Subject GEMM =
      new Subject(
          "gemm",
          "--by-key --top-share 0.3 --size 200",
          new Run("gemm=1", "2000", WARM_UP, 0),
          List.of(
              new Run("gemm=1,matrix-a=2,matrix-b=2", "sine:80,280,24s", TRAINING, 1),
              new Run("gemm=3,matrix-a=1,matrix-b=3", "sawtooth:150,420,19s", TRAINING, 2),
              new Run("gemm=1,matrix-a=3,matrix-b=1", "sine:280,100,30s", TRAINING, 3)),
          new Run("gemm=2,matrix-a=2,matrix-b=3", "sine:120,300,16s", TEST, 4));

  static final Subject SLEEP =
      new Subject(
          "speed-of-light-sleep",
          "--by-key --top-share 0.15",
          new Run("sleep-1=16,sleep-2=16", "1200", WARM_UP, 0),
          List.of(
              new Run("sleep-1=2,sleep-2=2,emit-1=1", "sine:120,340,24s", TRAINING, 1),
              new Run("sleep-1=4,sleep-2=3,emit-1=2", "sawtooth:150,420,19s", TRAINING, 2),
              new Run("sleep-1=3,sleep-2=2,emit-1=3", "sine:400,150,30s", TRAINING, 3)),
          new Run("sleep-1=5,sleep-2=4,emit-1=2", "sine:180,400,16s", TEST, 4));

  static final List<Subject> ALL =
      List.of(
          light("speed-of-light", "emit-1", "emit-2", 1000),
          light("grep-count", "unigram", "count", 300),
          light("unique-sort", "unique-a", "sort-b", 500),
          GEMM,
          SLEEP);

  /** A workload whose stages take microseconds, at one to three times a lowest rate. */
  private static Subject light(String name, String first, String second, int low) {
    String stages = first + "=%d," + second + "=%d";
    int high = 3 * low;
    return new Subject(
        name,
        "--by-key --zipf 1.1",
        new Run(stages.formatted(2, 2), String.valueOf(10 * low), WARM_UP, 0),
        List.of(
            new Run(stages.formatted(1, 2), shape("sine", low, high, 24), TRAINING, 1),
            new Run(stages.formatted(4, 1), shape("sawtooth", low, high, 19), TRAINING, 2),
            new Run(stages.formatted(2, 4), shape("sine", high, low, 30), TRAINING, 3)),
        new Run(stages.formatted(3, 3), shape("sine", low, high, 16), TEST, 4));
  }

  private static String shape(String name, int from, int to, int seconds) {
    return "%s:%d,%d,%ds".formatted(name, from, to, seconds);
  }
}
