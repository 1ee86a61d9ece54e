package io.millrace.bench.prediction;

import io.millrace.bench.figure.Benchmark;
import io.millrace.bench.figure.Figure;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code ./bench prediction}. */
@Command(
    name = "prediction",
    description = "Prediction errors beside the published ridge model's, and the cost of training.",
    mixinStandardHelpOptions = true)
public final class PredictionBenchmark extends Benchmark {
  private enum Part {
    TABLES,
    TRAINING
  }

  @Option(names = "--only", paramLabel = "PART", description = "One of ${COMPLETION-CANDIDATES}.")
  private @Nullable Part only;

  @Override
  protected List<Figure> measure() throws IOException, InterruptedException {
    List<Figure> figures = new ArrayList<>();
    if (wanted(Part.TABLES)) {
      figures.addAll(TableFigures.measure(data));
    }
    if (wanted(Part.TRAINING)) {
      figures.addAll(TrainingCost.measure());
    }
    return figures;
  }

  private boolean wanted(Part part) {
    return only == null || only == part;
  }
}
