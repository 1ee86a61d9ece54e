package io.millrace.cli.pilot;

import static io.millrace.error.Futures.await;

import io.millrace.cli.console.Stop;
import io.millrace.cli.console.Terminal;
import io.millrace.cli.dashboard.DashboardOptions;
import io.millrace.flink.FlinkCluster;
import io.millrace.flink.embedded.EmbeddedFlink;
import io.millrace.flink.embedded.Program;
import io.millrace.flink.embedded.RunningProgram;
import io.millrace.job.JobKey;
import io.millrace.scale.loop.Memory;
import io.millrace.scale.loop.Summary;
import io.millrace.store.Store;
import io.millrace.watch.Fleet;
import io.millrace.watch.Names;
import io.millrace.watch.Repeater;
import io.millrace.watch.Selection;
import io.millrace.watch.Watched;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * A program on embedded Flink under the autopilot, from the cluster's start to the report.
 *
 * @param savepoint whether jobs that still run at the end are stopped with one
 */
record EmbeddedRun(
    Program program,
    int slots,
    Map<String, String> settings,
    Path stateFolder,
    boolean resume,
    boolean savepoint) {

  static final int DEFAULT_SLOTS = 16;

  /** The embedded cluster has a new port each time, so the store knows it by this name. */
  private static final String CLUSTER = "embedded";

  private static final String LOG_PROPERTY = "millrace.log";

  @SuppressWarnings("try") // The dashboard only has to stay open.
  void run(PilotOptions options, LiveSettings live, Terminal terminal) {
    Commentary commentary = new Commentary(terminal, options.json.isSet());

    // Set before anything logs: log4j2.properties reads it once.
    System.getProperties().putIfAbsent(LOG_PROPERTY, "millrace-flink.log");
    System.setProperty(LOG_PROPERTY + ".level", "info");
    try (Store store = live.settings().openStore(Store.Purpose.RECORD);
        DashboardOptions.Served unused = options.serveDashboard(live.settings(), commentary);
        EmbeddedFlink flink = EmbeddedFlink.start(slots, settings)) {
      RunningProgram running =
          flink.run(
              program,
              new RunningProgram.Start(
                  stateFolder,
                  resume,
                  name -> store.history(new JobKey(CLUSTER, name)).recall().map(Memory::requested),
                  job ->
                      Names.check(
                          Map.of(new JobKey(CLUSTER, job.name()), job.graph()),
                          live.rules().orders()),
                  terminal::progress));
      await(running.submitted());
      terminal.progress(
          "Flink runs at %s and logs to %s."
              .formatted(flink.address(), System.getProperty(LOG_PROPERTY)));
      FlinkCluster cluster = FlinkCluster.connect(flink.address().toString());
      // Each run has a cluster of its own, so runs go by one name and never wait for a lease.
      Fleet fleet = new Fleet(store, CLUSTER, Selection.ALL, live.rules(), commentary);
      fleet.add(Watched.named(cluster, CLUSTER, running::code));
      Repeater edits = live.follow(fleet, commentary, edited -> () -> {});
      Map<JobKey, Summary> summaries;
      try (edits) {
        await(CompletableFuture.anyOf(running.ended(), Stop.after(options.limit())));
      } finally {
        summaries = fleet.stop();
      }
      List<Path> savepoints = savepoint ? running.stop() : List.of();
      commentary.finish(
          Report.of(live.usualGoal(), live.rules(), summaries, savepoints)
              .with(running.jobs(), CLUSTER));
    }
  }
}
