package io.millrace.bench.prediction;

import java.util.List;

/**
 * One run of a workload, at a parallelism that does not change.
 *
 * @param parallelism as the workload's {@code --parallelism} takes it; other stages have one
 *     subtask
 * @param rate as its {@code --rate} takes it
 * @param seed decides the keys, so that no two runs see the same records
 */
record Run(String parallelism, String rate, int seconds, int seed) {
  List<String> arguments() {
    return List.of("--parallelism", parallelism, "--rate", rate, "--seed", String.valueOf(seed));
  }
}
