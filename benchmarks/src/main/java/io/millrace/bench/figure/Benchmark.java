package io.millrace.bench.figure;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A subcommand of {@code ./bench}: measures, prints the table, and checks the targets. */
public abstract class Benchmark implements Callable<Integer> {
  @Option(names = "--data", paramLabel = "DIR", description = "The folder of public data.")
  protected @Nullable Path data;

  @Option(names = "--check", description = "Exit with status 1 when a target is missed.")
  private boolean check;

  /** Runs the measurements, one at a time. Progress goes to standard error. */
  protected abstract List<Figure> measure() throws Exception;

  @Override
  public final Integer call() throws Exception {
    List<Figure> figures = measure();
    System.out.print(FigureTable.render(figures));
    return check && !figures.stream().allMatch(Figure::met) ? 1 : 0;
  }
}
