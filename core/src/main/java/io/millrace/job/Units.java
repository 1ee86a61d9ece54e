package io.millrace.job;

import java.time.Duration;
import java.util.Locale;

/** Converts between durations and the seconds that the models compute in, and words figures. */
public final class Units {
  private Units() {}

  public static double seconds(Duration duration) {
    return duration.getSeconds() + duration.getNano() / 1e9;
  }

  public static Duration duration(double seconds) {
    return Duration.ofMillis(Math.round(seconds * 1000));
  }

  /** A duration to about two digits: {@code 250 ms}, {@code 1.4 s}, {@code 12 min}. */
  public static String words(Duration duration) {
    double seconds = seconds(duration);
    if (seconds < 1) {
      return duration.toMillis() + " ms";
    } else if (seconds < 120) {
      return digits(seconds) + " s";
    } else if (seconds < 7200) {
      return digits(seconds / 60) + " min";
    }
    return digits(seconds / 3600) + " h";
  }

  /** A size to about two digits: {@code 900 kB}, {@code 1.2 GB}. */
  public static String bytes(double bytes) {
    if (bytes < 1e6) {
      return digits(bytes / 1e3) + " kB";
    }
    return bytes < 1e9 ? digits(bytes / 1e6) + " MB" : digits(bytes / 1e9) + " GB";
  }

  public static String percent(double share) {
    return Math.round(share * 100) + "%";
  }

  /** A count with its noun: {@code 1 slot}, {@code 8 slots}. */
  public static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  private static String digits(double value) {
    return String.format(Locale.ROOT, value < 10 ? "%.1f" : "%.0f", value).replace(".0", "");
  }
}
