package io.millrace.bench.commands;

import io.millrace.bench.figure.Benchmark;
import io.millrace.bench.figure.Figure;
import io.millrace.bench.figure.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "commands",
    description = "Each command and page on a small and a large store, and watching 100 jobs.",
    mixinStandardHelpOptions = true)
public final class CommandsBenchmark extends Benchmark {
  private enum Part {
    QUICK,
    PAGES,
    THOROUGH,
    EXPORT,
    CLUSTERS,
    SESSION
  }

  @Option(
      names = "--only",
      split = ",",
      paramLabel = "PART",
      description = "Measures only these parts: ${COMPLETION-CANDIDATES}.")
  private List<Part> only = List.of(Part.values());

  @Option(
      names = "--keep",
      paramLabel = "DIR",
      description = "Keeps the stores in this folder, and uses those that it has.")
  private @Nullable Path keep;

  @Option(
      names = "--warm-up",
      paramLabel = "SECONDS",
      description = "How long 'watch' runs before it is measured (default: ${DEFAULT-VALUE}).")
  private int warmUp = 180;

  @Option(
      names = "--measure",
      paramLabel = "SECONDS",
      description = "How long it is measured (default: ${DEFAULT-VALUE}).")
  private int measured = 120;

  @Override
  protected List<Figure> measure() throws IOException, InterruptedException {
    Path scratch = Files.createTempDirectory("millrace-commands");
    try {
      Stores stores =
          new Stores(keep == null ? scratch : Files.createDirectories(keep.toAbsolutePath()));
      Launcher millrace = new Launcher(scratch);
      millrace.run(List.of("--version")); // Builds what is stale.
      List<Figure> figures = new ArrayList<>();
      double size = (double) Files.size(stores.large()) / 1e9;
      figures.add(new Figure("large: the store, GB", size, Target.NONE));
      for (Part part : only) {
        figures.addAll(measure(part, millrace, stores));
      }
      return figures;
    } finally {
      PathUtils.deleteDirectory(scratch);
    }
  }

  private List<Figure> measure(Part part, Launcher millrace, Stores stores)
      throws IOException, InterruptedException {
    CommandTimes small = new CommandTimes(millrace, "small", stores.small());
    CommandTimes large = new CommandTimes(millrace, "large", stores.large());
    WatchCost watch =
        new WatchCost(
            millrace, stores.large(), Duration.ofSeconds(warmUp), Duration.ofSeconds(measured));
    List<List<Figure>> groups =
        switch (part) {
          case QUICK -> List.of(List.of(CommandTimes.help(millrace)), small.quick(), large.quick());
          case PAGES ->
              List.of(
                  PageTimes.measure(millrace, "small", stores.small()),
                  PageTimes.measure(millrace, "large", stores.large()));
          case THOROUGH -> List.of(small.thorough(), large.thorough());
          case EXPORT -> List.of(List.of(large.export()));
          case CLUSTERS -> List.of(watch.measure("100 clusters", SyntheticJob.JOBS));
          case SESSION -> List.of(watch.measure("one session cluster", 1));
        };
    return groups.stream().flatMap(List::stream).toList();
  }
}
