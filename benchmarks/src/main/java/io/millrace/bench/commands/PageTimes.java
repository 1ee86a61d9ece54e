package io.millrace.bench.commands;

import io.millrace.bench.figure.Figure;
import io.millrace.bench.figure.Target;
import io.millrace.testbed.Child;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Each page of a dashboard that has only just started, and so is at its slowest. */
final class PageTimes {
  private static final int REQUESTS = 3;
  private static final List<String> RANGES = List.of("15m", "1h", "24h", "7d", "30d");

  private PageTimes() {}

  static List<Figure> measure(Launcher millrace, String label, Path store) throws IOException {
    List<Figure> figures = new ArrayList<>();
    long start = System.nanoTime();
    try (Child server =
        millrace.start(List.of("serve", "--port", "0", "--store", store.toString()))) {
      URI dashboard = Launcher.dashboardOf(server);
      double started = (double) (System.nanoTime() - start) / 1e9;
      figures.add(new Figure(label + ": serve, until it listens, s", started, Target.NONE));
      for (String path : paths()) {
        double slowest = 0;
        for (int i = 0; i < REQUESTS; i++) {
          slowest = Math.max(slowest, Stopwatch.seconds(() -> fetch(dashboard.resolve(path))));
        }
        figures.add(new Figure(label + ": " + path + ", s", slowest, CommandTimes.ANSWERS));
      }
    }
    return figures;
  }

  /** Any answer but a success throws. */
  static void fetch(URI page) throws IOException {
    try (InputStream body = page.toURL().openStream()) {
      body.readAllBytes();
    }
  }

  private static List<String> paths() {
    List<String> paths = new ArrayList<>(List.of("/", "/assets/main.js"));
    RANGES.forEach(range -> paths.add("/api/overview?range=" + range));
    RANGES.forEach(range -> paths.add("/api/jobs/1?range=" + range));
    paths.addAll(List.of("/api/jobs/1/outlook?rate=2x", "/metrics", "/health"));
    return paths;
  }
}
