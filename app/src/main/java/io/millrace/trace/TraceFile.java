package io.millrace.trace;

import io.millrace.job.Trace;
import io.millrace.table.Table;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Optional;

/**
 * A file that holds a load, with what the user has said about it. What is not said is found from
 * the file, or else refused as ambiguous.
 *
 * @param column the one with the rates or counts
 * @param zone of times that name none; UTC when empty
 */
public record TraceFile(
    Path path, Optional<Rows> rows, Optional<String> column, Optional<ZoneId> zone) {
  /** What a row of a table stands for. */
  public enum Rows {
    /** Records a second at that time. */
    RATES,
    /** The records of the interval that begins at that time. */
    COUNTS,
    /** One record. */
    EVENTS;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public static TraceFile at(Path path) {
    return new TraceFile(path, Optional.empty(), Optional.empty(), Optional.empty());
  }

  /**
   * Reads the load.
   *
   * @throws io.millrace.error.BadInput if the file is no trace, or could be two different ones
   */
  public Trace read() {
    return path.toString().toLowerCase(Locale.ROOT).endsWith(".json")
        ? PrometheusRange.read(path)
        : new TraceTable(Table.read(path), this).read();
  }
}
