package io.millrace.cli.dashboard;

import io.millrace.cli.console.Terminal;
import io.millrace.error.BadInput;
import io.millrace.error.Failure;
import io.millrace.store.Store;
import io.millrace.watch.Pulse;
import java.util.Optional;
import java.util.function.Supplier;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The dashboard of a command that runs the autopilot. */
public final class DashboardOptions {
  @Mixin private ListenOptions listen = new ListenOptions();

  @Option(names = "--no-dashboard", description = "Serve no dashboard, metrics or health.")
  private boolean off;

  /** A dashboard that is served until it is closed. */
  public interface Served extends AutoCloseable {
    @Override
    void close();
  }

  /**
   * Only bad options stop the command. A dashboard that cannot start is said, and done without.
   *
   * @param reader opens a connection for the dashboard alone, so that no page holds up the loop
   */
  public Served serve(Supplier<Store> reader, Pulse pulse, Terminal terminal) {
    if (off) {
      return () -> {};
    }
    Serving serving = new Serving(listen);
    Store store;
    try {
      store = reader.get();
    } catch (BadInput | Failure e) {
      terminal.progress("There is no dashboard: " + Failure.lineOf(e) + ".");
      return () -> {};
    }
    try {
      Runnable stop = serving.start(store, Optional.of(pulse), true, terminal)::close;
      return () -> {
        stop.run();
        store.close();
      };
    } catch (Failure e) {
      terminal.progress(Failure.lineOf(e) + "; going on without it.");
      return store::close;
    }
  }
}
