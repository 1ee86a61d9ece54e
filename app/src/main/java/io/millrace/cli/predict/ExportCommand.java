package io.millrace.cli.predict;

import io.millrace.cli.console.Subcommand;
import io.millrace.cli.console.Terminal;
import io.millrace.cli.options.JsonOption;
import io.millrace.cli.options.StoreOptions;
import io.millrace.error.BadInput;
import io.millrace.job.JobKey;
import io.millrace.job.Metric;
import io.millrace.job.Recording;
import io.millrace.job.Snapshot;
import io.millrace.job.Units;
import io.millrace.scale.loop.Sample;
import io.millrace.store.Store;
import io.millrace.table.MetricTable;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "export", description = "Write recorded metrics as CSV, by operator and interval.")
public final class ExportCommand extends Subcommand {
  @Option(names = "--out", required = true, paramLabel = "FILE.csv", description = "Where to.")
  private Path out = Path.of("");

  @Option(
      names = "--interval",
      paramLabel = "TIME",
      description = "The shortest time that a row covers (default: as it was recorded).")
  private Duration interval = Duration.ZERO;

  @Mixin private StoreOptions store = new StoreOptions();

  @Mixin private JsonOption json = new JsonOption();

  record Exported(String file, long rows, List<Column> metrics) {}

  record Column(String name, String category) {}

  @Override
  public void run() {
    long rows = store.readTogether(this::write);
    List<Column> metrics =
        Arrays.stream(Metric.values())
            .map(it -> new Column(it.column(), it.category().name().toLowerCase(Locale.ROOT)))
            .toList();
    String done = "Wrote %s to %s.".formatted(Units.count(rows, "row"), out);
    json.print(terminal(), new Exported(out.toString(), rows, metrics), it -> Terminal.safe(done));
  }

  private long write(Store opened, List<JobKey> jobs) {
    if (Store.isDatabase(out)) {
      throw new BadInput(out + " is a database, which would be lost; give another --out.");
    }
    try (Writer writer = Files.newBufferedWriter(out)) {
      MetricTable table = new MetricTable(writer);
      for (JobKey job : jobs) {
        Stream<Snapshot> snapshots = opened.history(job).stream().map(Sample::snapshot);
        Recording.cut(snapshots.iterator(), interval, it -> table.add(job, it));
      }
      return table.finish();
    } catch (IOException e) {
      throw new BadInput(
          "%s cannot be written; give --out a file in a folder that exists and may be written to."
              .formatted(out),
          e);
    }
  }
}
