package io.millrace.cli.dashboard;

import io.millrace.cli.console.Subcommand;
import io.millrace.cli.console.Terminal;
import io.millrace.cli.options.JsonOption;
import io.millrace.cli.options.StoreOptions;
import io.millrace.job.Units;
import io.millrace.web.ReportFile;
import io.millrace.web.view.Overview;
import io.millrace.web.view.Views;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "report",
    description = "Write the dashboard as one HTML file.",
    footer = "%nFor a replay or an evaluation, give that command --report FILE.html.")
public final class ReportCommand extends Subcommand {
  @Option(names = "--out", required = true, paramLabel = "FILE.html", description = "Where to.")
  private Path out = Path.of("");

  @Option(
      names = "--range",
      paramLabel = "TIME",
      description = "How far back from the newest sample it goes (default: 24h).")
  private Duration range = Duration.ofDays(1);

  @Mixin private StoreOptions store = new StoreOptions();

  @Mixin private JsonOption json = new JsonOption();

  record Written(String file, int jobs) {}

  @Override
  public void run() {
    Path file = ReportFile.checked(out, "--out");
    int jobs =
        store.readTogether(
            (opened, selected) -> {
              Views views = new Views(opened, Optional.empty(), InstantSource.system());
              Overview overview = views.overview(range, selected::contains);
              ReportFile.write(file, views, overview, range);
              return overview.jobs().size();
            });
    String done = "Wrote %s to %s.".formatted(Units.count(jobs, "job"), out);
    json.print(terminal(), new Written(out.toString(), jobs), it -> Terminal.safe(done));
  }
}
