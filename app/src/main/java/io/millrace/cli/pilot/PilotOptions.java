package io.millrace.cli.pilot;

import io.millrace.cli.dashboard.DashboardOptions;
import io.millrace.cli.options.ConfigOptions;
import io.millrace.cli.options.FleetOptions;
import io.millrace.cli.options.JobOptions;
import io.millrace.cli.options.JsonOption;
import io.millrace.cli.options.Settings;
import io.millrace.cli.options.TraceOptions;
import io.millrace.job.Trace;
import io.millrace.store.Store;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of every command that runs the autopilot. */
final class PilotOptions {
  @Option(
      names = "--for",
      paramLabel = "TIME",
      description = "Stop after this long. Ctrl-C stops in the same way.")
  @Nullable Duration limit;

  @Mixin JobOptions job = new JobOptions();
  @Mixin FleetOptions fleet = new FleetOptions();

  @Option(
      names = "--history",
      paramLabel = "TRACE",
      description = "A past load, for the forecast to start from.")
  private @Nullable Path history;

  @Mixin private TraceOptions traces = new TraceOptions();
  @Mixin ConfigOptions config = new ConfigOptions();
  @Mixin private DashboardOptions dashboard = new DashboardOptions();
  @Mixin JsonOption json = new JsonOption();

  Optional<Duration> limit() {
    return Optional.ofNullable(limit);
  }

  ZoneId zone() {
    return traces.zone().orElse(ZoneId.systemDefault());
  }

  /** The store must have been opened. */
  DashboardOptions.Served serveDashboard(Settings settings, Commentary commentary) {
    return dashboard.serve(
        () -> settings.openStore(Store.Purpose.READ), commentary.pulse(), commentary.terminal());
  }

  Optional<Trace> history() {
    return Optional.ofNullable(history).map(traces::read);
  }
}
