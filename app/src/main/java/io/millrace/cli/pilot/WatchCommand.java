package io.millrace.cli.pilot;

import io.millrace.cli.console.Stop;
import io.millrace.cli.console.Subcommand;
import io.millrace.cli.console.Terminal;
import io.millrace.cli.dashboard.DashboardOptions;
import io.millrace.job.JobKey;
import io.millrace.scale.loop.Orders;
import io.millrace.scale.loop.Summary;
import io.millrace.store.Store;
import io.millrace.watch.Names;
import io.millrace.watch.Selection;
import io.millrace.watch.Watch;
import io.millrace.watch.Watched;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "watch",
    description = "Record and advise on the jobs of running clusters; rescale them with --apply.")
public final class WatchCommand extends Subcommand {
  @Parameters(
      paramLabel = "URL",
      arity = "1..*",
      description = "A JobManager's REST address, such as http://localhost:8081.")
  private List<String> urls = new ArrayList<>();

  @Option(
      names = "--job",
      paramLabel = "NAME|ID",
      description = "Watch only this job. May be repeated.")
  private List<String> jobs = new ArrayList<>();

  @Option(names = "--apply", description = "Rescale the jobs. Without it, nothing is changed.")
  private boolean apply;

  @Mixin private PilotOptions options = new PilotOptions();

  @Override
  @SuppressWarnings("try") // The dashboard only has to stay open.
  public void run() {
    Terminal terminal = terminal();
    Commentary commentary = new Commentary(terminal, options.json);
    Orders orders = options.orders(apply);
    Selection selection = new Selection(jobs);
    Map<String, Watched> clusters = new LinkedHashMap<>();
    urls.stream().map(Watched::at).forEach(cluster -> clusters.put(cluster.name(), cluster));
    Names.check(List.copyOf(clusters.values()), selection, orders);

    Map<JobKey, Summary> summaries = new LinkedHashMap<>();
    try (Store store = options.openStore();
        DashboardOptions.Served unused = options.serveDashboard(commentary)) {
      terminal.progress(
          "Watching %s. %s"
              .formatted(
                  String.join(", ", clusters.keySet()),
                  apply ? "Jobs will be rescaled." : "Nothing is changed without --apply."));
      List<Watch> watches =
          clusters.values().stream()
              .map(cluster -> Watch.start(cluster, selection, orders, store, commentary))
              .toList();
      Stop.after(options.limit()).join();
      watches.forEach(watch -> summaries.putAll(watch.stop()));
    }
    commentary.finish(Report.of(orders.goal(), summaries, List.of()));
  }
}
