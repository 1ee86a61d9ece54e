package io.millrace.web.view;

import io.millrace.job.Units;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Times as the page takes them. */
final class Seconds {
  private Seconds() {}

  static double of(Instant moment) {
    return (double) moment.toEpochMilli() / 1000;
  }

  static double of(Optional<Duration> time) {
    return time.map(Units::seconds).orElse(Double.NaN);
  }
}
