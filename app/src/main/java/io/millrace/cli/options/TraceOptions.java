package io.millrace.cli.options;

import io.millrace.job.Trace;
import io.millrace.trace.TraceFile;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What the user can say of a trace file that does not explain itself. */
public final class TraceOptions {
  @Option(
      names = "--column",
      paramLabel = "NAME",
      description = "The trace's column with the load.")
  private @Nullable String column;

  @Option(
      names = "--rows",
      paramLabel = "KIND",
      description = "What the trace's rows are: rates, counts (per interval) or events.")
  private TraceFile.@Nullable Rows rows;

  @Option(
      names = "--time-zone",
      paramLabel = "ZONE",
      description = "The zone of times that name none, in a trace (default: UTC) or in --quiet.")
  private @Nullable ZoneId zone;

  public Optional<ZoneId> zone() {
    return Optional.ofNullable(zone);
  }

  public Trace read(Path file) {
    return new TraceFile(file, Optional.ofNullable(rows), Optional.ofNullable(column), zone())
        .read();
  }
}
