package io.millrace.bench.prediction;

import io.millrace.bench.figure.Benchmark;
import io.millrace.bench.figure.Figure;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.flink.util.FileUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code ./bench prediction}. */
@Command(
    name = "prediction",
    description = "Predictions held against real runs and public tables, beside the paper's model.",
    mixinStandardHelpOptions = true)
public final class PredictionBenchmark extends Benchmark {
  private enum Part {
    LATENCY,
    LOADED,
    STRETCH,
    PLAN,
    ANSWER,
    PROBE,
    TABLES,
    TRAINING;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  @Option(
      names = "--only",
      split = ",",
      paramLabel = "PART",
      description = "Some of: ${COMPLETION-CANDIDATES}.")
  private List<Part> only = List.of(Part.values());

  @Option(
      names = "--recordings",
      paramLabel = "DIR",
      description = "Keeps each run's store here, and does not repeat the runs that it finds.")
  private @Nullable Path recordings;

  @Override
  protected List<Figure> measure() throws Exception {
    Path folder = recordings != null ? recordings : Files.createTempDirectory("millrace-runs");
    Recorder recorder = new Recorder(folder);
    List<Figure> figures = new ArrayList<>();
    try {
      for (Part part : only) {
        figures.addAll(measure(part, recorder));
      }
    } finally {
      if (recordings == null) {
        FileUtils.deleteDirectory(folder.toFile());
      }
    }
    return figures;
  }

  private List<Figure> measure(Part part, Recorder recorder) throws Exception {
    return switch (part) {
      case LATENCY -> LatencyFigures.measure(recorder, Subject.ALL, "");
      case LOADED -> LatencyFigures.measure(recorder, Subject.LOADED, " (loaded)");
      case STRETCH -> StretchFigures.measure(recorder);
      case PLAN -> PlanFigures.measure(recorder);
      case ANSWER -> AnswerTime.measure(recorder);
      case PROBE -> ProbeCost.measure();
      case TABLES -> TableFigures.measure(data);
      case TRAINING -> TrainingCost.measure();
    };
  }
}
