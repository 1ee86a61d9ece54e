package io.millrace.diagnose;

import io.millrace.job.Rate;
import io.millrace.job.Units;
import java.util.Locale;
import java.util.Optional;

/**
 * What a remedy is predicted to bring. A figure that is not known is NaN.
 *
 * @param proviso what the prediction takes for granted, beginning with "if"
 */
public record Gain(Measure measure, double before, double after, Optional<String> proviso) {
  /** What is gained. */
  public enum Measure {
    /** The records a second that the job can take in. */
    CAPACITY,
    /** The seconds of the 95th percentile. */
    DELAY,
    SLOTS,
    /** The seconds that a checkpoint takes. */
    CHECKPOINT;

    public String words() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static Gain of(Measure measure, double before, double after) {
    return new Gain(measure, before, after, Optional.empty());
  }

  Gain provided(String condition) {
    return new Gain(measure, before, after, Optional.of(condition));
  }

  /** As in {@code capacity 250/s -> 800/s, if the results can be merged}. */
  public String words() {
    return "%s %s -> %s%s"
        .formatted(
            measure.words(),
            figure(before),
            figure(after),
            proviso.map(it -> ", " + it).orElse(""));
  }

  private String figure(double value) {
    if (!Double.isFinite(value)) {
      return "unknown";
    }
    return switch (measure) {
      case CAPACITY -> new Rate(value).toString();
      case DELAY, CHECKPOINT -> Units.words(Units.duration(value));
      case SLOTS -> String.valueOf(Math.round(value));
    };
  }
}
