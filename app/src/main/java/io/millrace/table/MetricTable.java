package io.millrace.table;

import io.millrace.job.Interval;
import io.millrace.job.JobKey;
import io.millrace.job.Metric;
import io.millrace.job.MetricRow;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The catalogue's metrics as CSV. What was not measured stays empty, for a model to fill. */
public final class MetricTable {
  private static final MathContext DIGITS = new MathContext(7);

  private final CsvOutput csv;
  private long rows;

  public MetricTable(Writer out) {
    Stream<String> keys = Stream.of("cluster", "job", "run", "time", "seconds", "operator");
    Stream<String> metrics = Arrays.stream(Metric.values()).map(Metric::column);
    csv = new CsvOutput(out, Stream.concat(keys, metrics).toList());
  }

  public void add(JobKey job, Interval interval) {
    for (MetricRow row : MetricRow.of(interval)) {
      List<Object> cells = new ArrayList<>(List.of(job.cluster(), job.name()));
      cells.add(interval.to().deployment().runningSince());
      cells.addAll(List.of(interval.to().at(), interval.seconds(), row.handle()));
      Arrays.stream(Metric.values()).forEach(metric -> cells.add(rounded(metric.of(row))));
      csv.row(cells);
      rows++;
    }
  }

  /** Writes what is left, and tells how many rows there are. */
  public long finish() {
    csv.flush();
    return rows;
  }

  private static double rounded(double value) {
    return Double.isNaN(value) ? value : new BigDecimal(value, DIGITS).doubleValue();
  }
}
