package io.millrace.window.operator;

import io.millrace.pack.Threshold;
import io.millrace.window.pane.Grid;
import java.io.Serializable;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * All that a user has said about their windows, apart from the functions.
 *
 * @param lateness how long a window takes records after it has fired, in milliseconds
 * @param threshold null if nothing is ever packed
 * @param cacheBytes how much heap cells may take when the backend keeps them elsewhere
 */
public record Definition(
    Measure measure, Grid grid, long lateness, @Nullable Threshold threshold, long cacheBytes)
    implements Serializable {
  /** What windows are measured in. */
  public enum Measure {
    EVENT_TIME,
    PROCESSING_TIME,
    COUNT
  }

  /** The part that stored state depends on. Savepoints are checked against this very text. */
  String describe() {
    return "%s windows of size %s, slide %s, offset %s and lateness %s"
        .formatted(
            measure.name().toLowerCase(Locale.ROOT).replace('_', '-'),
            grid.size(),
            grid.slide(),
            grid.offset(),
            lateness);
  }
}
