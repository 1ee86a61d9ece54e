package io.millrace.bench.splitting;

import io.millrace.bench.figure.Benchmark;
import io.millrace.bench.figure.Figure;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The splitters, one part each, and the commands that say which to use and where. */
@Command(
    name = "splitting",
    description =
        "Hot keys, unkeyed windows, ordered work, unequal costs, overload, machines and diagnosis.",
    mixinStandardHelpOptions = true)
public final class SplittingBenchmark extends Benchmark {
  private enum Part {
    KEYS(HotKeyFigures::measure),
    WINDOWS(WindowFigures::measure),
    ORDER(OrderFigures::measure),
    COST(CostFigures::measure),
    SHEDDING(SheddingFigures::measure),
    MACHINES(MachineFigures::measure),
    DIAGNOSIS(DiagnosisFigures::measure);

    @SuppressWarnings("ImmutableEnumChecker") // A method reference has no state.
    private final Callable<List<Figure>> figures;

    Part(Callable<List<Figure>> figures) {
      this.figures = figures;
    }
  }

  @Option(
      names = "--only",
      split = ",",
      paramLabel = "PART",
      description = "Measures only these parts: ${COMPLETION-CANDIDATES}.")
  private List<Part> only = List.of(Part.values());

  @Override
  protected List<Figure> measure() throws Exception {
    List<Figure> figures = new ArrayList<>();
    for (Part part : only) {
      figures.addAll(part.figures.call());
    }
    return figures;
  }
}
