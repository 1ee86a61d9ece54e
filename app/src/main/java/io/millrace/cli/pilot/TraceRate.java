package io.millrace.cli.pilot;

import static java.util.stream.Collectors.joining;

import io.millrace.cli.options.Positive;
import io.millrace.error.BadInput;
import io.millrace.job.Trace;
import io.millrace.trace.TraceFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Lets a workload's {@code --rate} name a trace file, which the job gets as a schedule. */
final class TraceRate {
  private static final String RATE = "--rate";

  @Option(
      names = "--peak",
      paramLabel = "N",
      description = "Scale a workload's trace (--rate FILE.csv) so that this is its highest rate.")
  private @Nullable Double peak;

  @Option(names = "--speed", paramLabel = "N", description = "Play that trace N times as fast.")
  private @Nullable Double speed;

  /**
   * @param workload whether the arguments are a workload's; a user's job gets its own unchanged
   */
  List<String> resolve(List<String> arguments, boolean workload) {
    List<String> resolved = new ArrayList<>(arguments);
    for (int i = 0; workload && i < resolved.size(); i++) {
      String argument = resolved.get(i);
      String prefix = argument.startsWith(RATE + "=") ? RATE + "=" : "";
      boolean isRate = !prefix.isEmpty() || (i > 0 && resolved.get(i - 1).equals(RATE));
      String value = argument.substring(prefix.length());
      if (isRate && value.matches(".*\\.\\p{Alpha}+")) {
        resolved.set(i, prefix + schedule(TraceFile.at(Path.of(value)).read()));
      }
    }
    if (resolved.equals(arguments) && (peak != null || speed != null)) {
      throw new BadInput("--peak and --speed need a workload with a trace: -- --rate FILE.csv.");
    }
    return resolved;
  }

  private String schedule(Trace trace) {
    double factor = peak == null ? 1 : Positive.of("--peak", peak) / trace.peak().perSecond();
    double pace = speed == null ? 1 : Positive.of("--speed", speed);
    Map<Long, Double> rates = new TreeMap<>();
    for (int i = 0; i < trace.size(); i++) {
      rates.putIfAbsent(Math.round(1000 * trace.second(i) / pace), factor * trace.rate(i));
    }
    return rates.entrySet().stream()
        .map(point -> point.getKey() + "ms=" + point.getValue())
        .collect(joining(",", "schedule:", ""));
  }
}
