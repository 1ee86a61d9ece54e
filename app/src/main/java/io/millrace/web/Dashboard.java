package io.millrace.web;

import io.javalin.Javalin;
import io.javalin.util.JavalinException;
import io.millrace.error.Failure;
import io.millrace.watch.Pulse;
import io.millrace.web.view.Views;
import java.net.InetAddress;
import java.net.URI;
import java.util.Optional;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** The dashboard's server. */
public final class Dashboard implements AutoCloseable {
  private static final int MOST_THREADS = 32;
  private static final int FEWEST_THREADS = 2;

  private final Javalin server;
  private final InetAddress address;

  private Dashboard(Javalin server, InetAddress address) {
    this.server = server;
    this.address = address;
  }

  /**
   * Fails if it cannot listen there.
   *
   * @param port 0 for any that is free
   * @param pulse of the loop that runs in this process, if one does
   */
  public static Dashboard start(Gate gate, int port, Views views, Optional<Pulse> pulse) {
    String host = gate.address().getHostAddress();
    Javalin server =
        Javalin.create(
            config -> {
              config.startup.startupWatcherEnabled = false;
              config.jetty.threadPool = new QueuedThreadPool(MOST_THREADS, FEWEST_THREADS);
              new Routes(gate, views, pulse).addTo(config.routes);
            });
    try {
      return new Dashboard(server.start(host, port), gate.address());
    } catch (JavalinException e) {
      throw new Failure(
          "The dashboard cannot listen on port %d of %s (%s)"
              .formatted(port, host, Failure.rootOf(e)),
          e);
    }
  }

  /** Where a browser on this machine finds it. */
  public URI url() {
    String host = address.isAnyLocalAddress() ? "localhost" : address.getHostAddress();
    return URI.create(
        "http://%s:%d/".formatted(host.contains(":") ? "[" + host + "]" : host, server.port()));
  }

  @Override
  public void close() {
    server.stop();
  }
}
