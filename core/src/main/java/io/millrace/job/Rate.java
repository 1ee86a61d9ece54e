package io.millrace.job;

import java.util.Locale;

/** Records per second. */
public record Rate(double perSecond) {
  @Override
  public String toString() {
    if (!Double.isFinite(perSecond)) {
      return "unknown";
    }
    return String.format(Locale.ROOT, perSecond < 10 ? "%.1f/s" : "%,.0f/s", perSecond);
  }
}
