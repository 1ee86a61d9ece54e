package io.millrace.bench.prediction;

import java.time.Duration;
import java.util.List;

/**
 * A workload beyond what its training runs showed.
 *
 * @param runs each at a new parallelism: a climb to twice the highest rate seen, then an overload
 * @param heavy the stages whose parallelism decides the slots
 * @param plannedRate with {@code objective}, what {@code plan} is asked for
 */
record Stretch(
    Subject subject,
    String work,
    List<Run> runs,
    List<String> heavy,
    int plannedRate,
    Duration objective) {
  /** The second at which the climb ends and the overload begins. */
  static final int CLIMB_ENDS = 26;

  static final List<Stretch> ALL =
      List.of(
          new Stretch(
              Subject.SLEEP,
              "waits",
              List.of(
                  climb("sleep-1=6,sleep-2=5", 380, 740, 5),
                  climb("sleep-1=12,sleep-2=4", 450, 840, 6)),
              List.of("sleep-1", "sleep-2"),
              840,
              Duration.ofMillis(80)),
          new Stretch(
              Subject.GEMM,
              "computes",
              List.of(climb("gemm=2", 350, 760, 5), climb("gemm=4,matrix-b=2", 400, 840, 6)),
              List.of("gemm"),
              640,
              Duration.ofMillis(80)));

  private static Run climb(String parallelism, int from, int to, int seed) {
    String rate =
        "schedule:0s=%d,4s=%d,%ds=%d,%ds=4000"
            .formatted(from, from, CLIMB_ENDS, to, CLIMB_ENDS + 1);
    return new Run(parallelism, rate, CLIMB_ENDS + 14, seed);
  }
}
