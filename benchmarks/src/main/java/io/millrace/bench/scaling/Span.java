package io.millrace.bench.scaling;

import io.millrace.job.Trace;
import io.millrace.replay.Blueprint;
import io.millrace.replay.Restarts;
import io.millrace.trace.TraceFile;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;

/** Up to fourteen days of a public trace. The policy was not worked on with the later spans. */
enum Span {
  TAXI("nyc_taxi.csv", 0),
  WORLDCUP("worldcup98_invocation_count.csv", 55),
  TWITTER("Twitter_volume_AMZN.csv", 0),
  ADS("ADS_3D_1S_4_sub_30K_max.csv", 0),
  FIVE_OPERATORS("nyc_taxi.csv", 28),
  TAXI_LATER("nyc_taxi.csv", 140),
  WORLDCUP_LATER("worldcup98_invocation_count.csv", 69),
  TWITTER_LATER("Twitter_volume_AMZN.csv", 28);

  private static final Duration LENGTH = Duration.ofDays(14);
  private static final double PEAK = 50_000;
  private static final double CAPACITY = 500;

  private final String file;
  private final int firstDay;

  Span(String file, int firstDay) {
    this.file = file;
    this.firstDay = firstDay;
  }

  /** Whether Apache's autoscaler is also shown with the settings that are not tuned. */
  boolean isBaseline() {
    return compareTo(ADS) <= 0;
  }

  Path file(Path data) {
    return data.resolve("traces").resolve(file);
  }

  Trace load(Path data) {
    Trace span = TraceFile.at(file(data)).read().span(Duration.ofDays(firstDay), LENGTH);
    return span.times(PEAK / span.peak().perSecond());
  }

  Blueprint job(Duration restart) {
    return this == FIVE_OPERATORS
        ? SkewedJob.blueprint(Restarts.taking(restart))
        : Blueprint.reference(CAPACITY, restart);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
