package io.millrace.bench.prediction;

import io.millrace.bench.figure.Figure;
import io.millrace.bench.figure.Target;
import io.millrace.cli.Millrace;
import io.millrace.job.Snapshot;
import io.millrace.scale.loop.Sample;
import io.millrace.store.History;
import io.millrace.store.Store;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.apache.flink.util.FileUtils;

/** How long {@code predict} takes, with the JVM's start, on a store that holds a day. */
final class AnswerTime {
  private static final Duration STEP = Duration.ofSeconds(10);
  private static final int RUNS = 5;

  private AnswerTime() {}

  static List<Figure> measure(Recorder recorder) throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory("millrace-day");
    Path recorded = recorder.storeOf(Subject.SLEEP, Subject.SLEEP.training().get(0));
    Path store = Files.copy(recorded, folder.resolve("day.db"));
    repeatForADay(store);
    double[] seconds = new double[RUNS];
    for (int run = 0; run < RUNS; run++) {
      long start = System.nanoTime();
      predict(store);
      seconds[run] = (System.nanoTime() - start) / 1e9;
    }
    FileUtils.deleteDirectory(folder.toFile());
    Arrays.sort(seconds);
    return List.of(
        new Figure("predict on a day of metrics, s", seconds[RUNS / 2], Target.atMost(2)));
  }

  private static void repeatForADay(Path file) {
    try (Store store = Store.open(file.toString())) {
      History history = store.history(store.jobs().get(0));
      Sample last = history.newest().orElseThrow();
      Snapshot it = last.snapshot();
      for (int step = 1; step <= Duration.ofDays(1).dividedBy(STEP); step++) {
        Snapshot later =
            new Snapshot(
                it.at().plus(STEP.multipliedBy(step)),
                it.deployment(),
                it.graph(),
                it.operators(),
                it.checkpoints(),
                it.cluster());
        history.record(new Sample(later, last.reading()));
      }
    }
  }

  private static void predict(Path store) throws IOException, InterruptedException {
    Process predict =
        FreshJvm.of(Millrace.class, "predict", "--rate", "2x", "--store", store.toString())
            .redirectOutput(Redirect.DISCARD)
            .start();
    if (predict.waitFor() != 0) {
      throw new IllegalStateException("predict failed; its messages are above.");
    }
  }
}
