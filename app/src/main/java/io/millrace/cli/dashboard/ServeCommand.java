package io.millrace.cli.dashboard;

import io.millrace.cli.console.Stop;
import io.millrace.cli.console.Subcommand;
import io.millrace.cli.options.ConfigOptions;
import io.millrace.cli.options.JsonOption;
import io.millrace.result.ReportJson;
import io.millrace.store.Store;
import io.millrace.web.Dashboard;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "serve", description = "Serve the dashboard from a store, which may be in use.")
public final class ServeCommand extends Subcommand {
  @Mixin private ConfigOptions config = new ConfigOptions();
  @Mixin private ListenOptions listen = new ListenOptions();

  @Option(names = "--for", paramLabel = "TIME", description = "Stop after this long, or at Ctrl-C.")
  private @Nullable Duration limit;

  @Mixin private JsonOption json = new JsonOption();

  record Address(String url) {}

  @Override
  public void run() {
    Serving serving = new Serving(listen);
    CompletableFuture<Boolean> stop = Stop.after(Optional.ofNullable(limit));
    try (Store opened = config.settings().openStore(Store.Purpose.READ);
        Dashboard dashboard =
            serving.start(opened, Optional.empty(), listen.port == null, terminal())) {
      if (json.isSet()) {
        terminal().out().println(ReportJson.render(new Address(dashboard.url().toString())));
      }
      stop.join();
    }
  }
}
