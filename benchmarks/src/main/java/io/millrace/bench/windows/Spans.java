package io.millrace.bench.windows;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

/**
 * How much event time each engine warms up for, and is measured over.
 *
 * <p>Panes and records are measured once a whole window of them has built up. State that is kept
 * per window is all there as soon as every key has had a record, and is measured from then on.
 * Flink SQL is measured before its slices have built up, because that takes minutes; it is faster
 * then than later.
 */
final class Spans {
  private Spans() {}

  static Trial of(Workload workload, Engine engine) {
    int[] seconds = seconds(workload, engine);
    return new Trial(
        workload, engine, ofSeconds(seconds[0]), ofSeconds(seconds[1]), Trial.Setup.PLAIN);
  }

  /** Any 30 s hold the work of one checkpoint. */
  static Trial withCheckpoints(boolean enabled) {
    Trial.Setup setup = enabled ? Trial.Setup.WITH_CHECKPOINTS : Trial.Setup.WITHOUT_CHECKPOINTS;
    return new Trial(Workload.W1_X10, Engine.READY_MADE, ofSeconds(600), ofSeconds(30), setup);
  }

  /** Until every key has reported and state is three times the small heap; then for one slide. */
  static Trial beyondTheHeap(Trial.Setup setup) {
    return new Trial(Workload.W1_X25, Engine.READY_MADE, ofSeconds(45), ofSeconds(5), setup);
  }

  /**
   * Until its state is three times the small heap too: its first 17,000 events make 2 million
   * windows, of about 240 bytes each. It would take over half an hour to go as far as ours.
   */
  static Trial flinkBeyondTheHeap() {
    return new Trial(
        Workload.W1_X25, Engine.FLINK, ofMillis(400), ofMillis(200), Trial.Setup.ROCKSDB);
  }

  private static int[] seconds(Workload workload, Engine engine) {
    if (engine == Engine.FLINK_WITHOUT_WINDOW || engine == Engine.JET_WITHOUT_WINDOW) {
      return new int[] {5, 5};
    }
    return switch (workload) {
      case W1, W1_STRINGS ->
          switch (engine) {
            case FLINK -> new int[] {30, 15};
            case FLINK_SQL -> new int[] {20, 15};
            case JET, USER_FUNCTION, MERGEABLE -> new int[] {660, 240};
            default -> new int[] {900, 900};
          };
      case W2, W2_DISORDERED ->
          switch (engine) {
            case FLINK -> new int[] {1, 1};
            case FLINK_SQL -> new int[] {10, 10};
            case USER_FUNCTION -> new int[] {60, 60};
            case JET -> new int[] {900, 60};
            case MERGEABLE -> new int[] {1200, 600};
            default -> new int[] {1800, 1800};
          };
      case W3 -> engine == Engine.FLINK_SQL ? new int[] {270, 180} : new int[] {930, 900};
      case W1_X10, W1_X25 -> new int[] {600, 30};
      case LINEAR_ROAD -> engine == Engine.POSTER ? new int[] {630, 60} : new int[] {900, 600};
    };
  }
}
