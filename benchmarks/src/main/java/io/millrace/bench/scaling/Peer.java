package io.millrace.bench.scaling;

import io.millrace.bench.autopilot.Checkout;
import io.millrace.replay.Course;
import io.millrace.replay.Replay;
import io.millrace.scale.loop.Engine;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/**
 * Apache's autoscaler in the simulator. It runs on another Flink, so in a class loader of its own.
 */
final class Peer implements AutoCloseable {
  private static final String PACKAGE = "io.millrace.peer.";

  /** Apache's defaults, the example in its documentation, and settings tuned for these traces. */
  enum Settings {
    DEFAULT,
    DOCUMENTED,
    TUNED;

    Map<String, String> values(Duration restart) {
      return switch (this) {
        case DEFAULT -> Map.of();
        case DOCUMENTED ->
            Map.of(
                "metrics.window", "5m",
                "stabilization.interval", "1m",
                "target.utilization", "0.6",
                "target.utilization.boundary", "0.2",
                "restart.time", "2m",
                "catch-up.duration", "5m");
        case TUNED ->
            Map.of(
                "metrics.window", "2m",
                "stabilization.interval", "30s",
                "target.utilization", "0.8",
                "target.utilization.boundary", "0.15",
                "restart.time", restart.toSeconds() + "s",
                "catch-up.duration", "10m",
                "scale-down.interval", "30m");
      };
    }

    @Override
    public String toString() {
      return "apache, " + name().toLowerCase(Locale.ROOT);
    }
  }

  private final URLClassLoader loader;

  Peer() throws IOException {
    loader =
        new URLClassLoader(new URL[] {Checkout.APACHE_AUTOSCALER.toUri().toURL()}, new Shared());
  }

  Course run(Replay replay, Settings settings, Duration restart) {
    Map<String, String> all = new HashMap<>(Map.of("job.autoscaler.enabled", "true"));
    settings.values(restart).forEach((key, value) -> all.put("job.autoscaler." + key, value));
    return replay.controlledBy(engine -> autoscaler(engine, all));
  }

  @Override
  public void close() throws IOException {
    loader.close();
  }

  private Runnable autoscaler(Engine engine, Map<String, String> settings) {
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    thread.setContextClassLoader(loader); // Its logging looks for its parts there.
    try {
      return loader
          .loadClass(PACKAGE + "autoscaler.SimulatedAutoscaler")
          .asSubclass(Runnable.class)
          .getConstructor(Engine.class, Map.class)
          .newInstance(engine, settings);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Cannot load " + Checkout.APACHE_AUTOSCALER + ".", e);
    } finally {
      thread.setContextClassLoader(before);
    }
  }

  /** Lets the peer see the JDK and Millrace's own classes, and none of its libraries. */
  private static final class Shared extends ClassLoader {
    Shared() {
      super(getPlatformClassLoader());
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      if (name.startsWith("io.millrace.") && !name.startsWith(PACKAGE)) {
        return Peer.class.getClassLoader().loadClass(name);
      }
      throw new ClassNotFoundException(name);
    }
  }
}
