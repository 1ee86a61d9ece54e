package io.millrace.bench.autopilot;

import io.millrace.scale.loop.Sample;
import io.millrace.store.Store;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Millrace as users run it, with nothing set but the objective. */
record MillraceController(boolean apply, Duration objective) implements Controller {
  static final String STORE = "millrace.db";

  @Override
  public String name() {
    return "millrace";
  }

  @Override
  public List<String> command(URI cluster, Path folder) {
    return List.of(
        Checkout.MILLRACE.toString(),
        "watch",
        cluster.toString(),
        "--apply=" + apply,
        "--unpin=all",
        "--slo=" + objective.toSeconds() + "s",
        "--store=" + folder.resolve(STORE),
        "--json");
  }

  @Override
  public List<Estimate> estimates(Path folder) {
    try (Store store = Store.open(folder.resolve(STORE).toString())) {
      return store.jobs().stream()
          .flatMap(job -> store.history(job).samples().stream())
          .flatMap(sample -> estimate(sample).stream())
          .toList();
    }
  }

  private static Optional<Estimate> estimate(Sample sample) {
    return sample.reading().map(read -> new Estimate(sample.snapshot().at(), read.delay().total()));
  }
}
