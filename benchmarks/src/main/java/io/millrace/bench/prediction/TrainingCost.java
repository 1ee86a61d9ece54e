package io.millrace.bench.prediction;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.bench.figure.Figure;
import io.millrace.bench.figure.Target;
import io.millrace.predict.learn.Dataset;
import io.millrace.predict.learn.Learners;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Time and memory to train each model on 100,000 rows of 30 features, each in a fresh JVM. */
final class TrainingCost {
  private static final int ROWS = 100_000;
  private static final int FEATURES = 30;

  private TrainingCost() {}

  static List<Figure> measure() throws IOException, InterruptedException {
    List<Figure> figures = new ArrayList<>();
    double slowestOther = 0;
    double megabytes = 0;
    for (String model : Learners.all().keySet()) {
      List<Double> cost = inFreshJvm(model);
      if (model.equals(Learners.DEFAULT)) {
        figures.add(new Figure("100,000 rows: training, s", cost.get(0), Target.atMost(10)));
      } else {
        slowestOther = Math.max(slowestOther, cost.get(0));
      }
      megabytes = Math.max(megabytes, cost.get(1));
    }
    figures.add(
        new Figure("100,000 rows: slowest other model, s", slowestOther, Target.atMost(10)));
    figures.add(new Figure("100,000 rows: largest process, MB", megabytes, Target.atMost(1000)));
    return figures;
  }

  /** Trains the named model, and prints a line of seconds and one of peak resident megabytes. */
  public static void main(String[] args) throws IOException {
    Dataset data = queues();
    long start = System.nanoTime();
    Learners.named(args[0]).train(data);
    System.out.println((System.nanoTime() - start) / 1e9);
    for (String line : Files.readAllLines(Path.of("/proc/self/status"))) {
      if (line.startsWith("VmHWM")) {
        System.out.println(Long.parseLong(line.replaceAll("\\D", "")) * 1024 / 1e6);
      }
    }
  }

  private static List<Double> inFreshJvm(String model) throws IOException, InterruptedException {
    Process child = FreshJvm.of(TrainingCost.class, model).start();
    String output = new String(child.getInputStream().readAllBytes(), UTF_8);
    if (child.waitFor() != 0) {
      throw new IllegalStateException("Training " + model + " failed; its messages are above.");
    }
    return output.lines().map(Double::valueOf).toList();
  }

  /** Noisy latencies of a queue that three features determine, with 2% gaps. */
  private static Dataset queues() {
    Random random = new Random(1);
    List<String> names = IntStream.range(0, FEATURES).mapToObj(f -> "metric " + f).toList();
    Dataset.Builder data = Dataset.withFeatures(names);
    for (int row = 0; row < ROWS; row++) {
      double[] metrics = random.doubles(FEATURES, 1, 10).toArray();
      double load = metrics[0] / (metrics[1] + 9.5);
      double latency = metrics[2] / (1 - load) * Math.exp(0.1 * random.nextGaussian());
      for (int f = 0; f < FEATURES; f++) {
        metrics[f] = random.nextInt(50) == 0 ? Double.NaN : metrics[f];
      }
      data.add(metrics, latency);
    }
    return data.build();
  }
}
