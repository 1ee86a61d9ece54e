package io.millrace.bench.scaling;

import io.millrace.bench.figure.Benchmark;
import io.millrace.bench.figure.Figure;
import io.millrace.bench.figure.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** {@code ./bench scaling}. docs/benchmarks-scaling.md gives the method. */
@Command(
    name = "scaling",
    mixinStandardHelpOptions = true,
    description = "Waste and lateness over public traces, beside Apache's autoscaler.")
public final class ScalingBenchmark extends Benchmark {
  @Option(
      names = "--only",
      paramLabel = "REGEX",
      description =
          "Runs only the parts whose name has a match: speed, live, or such as noisy/taxi.")
  private Pattern only = Pattern.compile("");

  @Option(
      names = "--plot",
      paramLabel = "FILE.svg",
      description = "Draws load, slots and delay of plain/worldcup.")
  private @Nullable Path plot;

  @Override
  protected List<Figure> measure() throws Exception {
    Path folder = data;
    if (folder == null || !Stream.of(Span.values()).allMatch(it -> Files.exists(it.file(folder)))) {
      throw new ParameterException(
          new CommandLine(this),
          "Give --data a folder with the traces of docs/benchmarks-scaling.md.");
    }
    List<Figure> figures = new ArrayList<>();
    if (wanted("speed")) {
      figures.add(ReplayTime.measure(folder));
    }
    if (wanted("live")) {
      figures.addAll(LiveCheck.measure(folder));
    }
    try (Peer peer = new Peer()) {
      for (Condition condition : Condition.values()) {
        figures.addAll(compare(condition, folder, peer));
      }
    }
    return figures;
  }

  /** Simulated time does not depend on what else runs, so the spans are replayed side by side. */
  private List<Figure> compare(Condition condition, Path folder, Peer peer) throws IOException {
    List<Match> matches =
        Stream.of(Span.values())
            .filter(span -> wanted(condition + "/" + span))
            .toList()
            .parallelStream()
            .map(span -> play(condition, span, folder, peer))
            .toList();
    List<Figure> figures = new ArrayList<>();
    for (Match match : matches) {
      figures.addAll(match.figures());
      if (plot != null && condition == Condition.PLAIN && match.span() == Span.WORLDCUP) {
        Files.writeString(plot, Plot.of(match));
      }
    }
    if (matches.size() > 1) {
      double mean =
          matches.stream().mapToDouble(it -> Math.log(it.wasteRatio())).average().orElseThrow();
      String name = "%s: waste ratio, geometric mean of %d".formatted(condition, matches.size());
      figures.add(new Figure(name, Math.exp(mean), Target.atMost(condition.target)));
    }
    return figures;
  }

  private static Match play(Condition condition, Span span, Path folder, Peer peer) {
    System.err.printf("Replaying %s/%s.%n", condition, span);
    return Match.play(condition, span, folder, peer);
  }

  private boolean wanted(String part) {
    return only.matcher(part).find();
  }
}
