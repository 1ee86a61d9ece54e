package io.millrace.split.batch;

import static org.apache.flink.util.Preconditions.checkArgument;

import io.millrace.window.pane.Grid;
import java.io.Serializable;
import org.apache.flink.api.common.functions.FilterFunction;
import org.jspecify.annotations.Nullable;

/**
 * Unkeyed windows, grouped by when they start. A batch holds the windows that start within one
 * span, and is known by the start of that span. A record goes to about {@code 1 + (size - slide) /
 * span} batches.
 *
 * @param slide the distance between the times at which a window may start
 * @param opens null if a window starts at each such time; otherwise one starts at the timestamp of
 *     each record that passes
 * @param span a multiple of the slide
 */
public record Batches<T>(
    long size, long slide, long offset, @Nullable FilterFunction<T> opens, long span)
    implements Serializable {
  private static final long MOST_COPIES = 10_000;

  /** Batches of as many windows as the root of their overlap, which is about as many copies. */
  public static <T> Batches<T> of(Grid windows) {
    long span = windows.slide() * (long) Math.ceil(Math.sqrt((double) windows.overlap()));
    return new Batches<>(windows.size(), windows.slide(), windows.offset(), null, span);
  }

  /** Batches of the windows that open within a quarter of their size. */
  public static <T> Batches<T> openedBy(FilterFunction<T> opens, long size) {
    Grid valid = new Grid(size, size, 0);
    return new Batches<>(valid.size(), 1, 0, opens, (size + 3) / 4);
  }

  /** The same windows in batches of another span, which is rounded up to whole slides. */
  public Batches<T> spanning(long millis) {
    checkArgument(millis > 0, "A batch must span at least 1 ms, not %s.", millis);
    long rounded = ((millis - 1) / slide + 1) * slide;
    checkArgument(
        size / rounded <= MOST_COPIES,
        "Batches of %s ms would copy each record %s times, and the limit is %s. Use longer ones.",
        rounded,
        size / rounded,
        MOST_COPIES);
    return new Batches<>(size, slide, offset, opens, rounded);
  }

  /** Each batch as one long window, from the start of its first to the end of its last. */
  Grid grid() {
    return new Grid(span - slide + size, span, offset);
  }

  /** The last window that could hold a time. */
  long lastWindow(long time) {
    return time - Math.floorMod(time - offset, slide);
  }

  /** The earliest start of a window that fires on account of this record, or {@link Grid#NONE}. */
  long firesFrom(T record, long time) throws Exception {
    if (opens == null) {
      return time - size + 1;
    }
    return opens.filter(record) ? time : Grid.NONE;
  }

  /** What stored state depends on. Savepoints are checked against this very text. */
  String describe() {
    String starts =
        opens == null ? "slide %s, offset %s".formatted(slide, offset) : "opened by records";
    return "unkeyed windows of size %s, %s, in batches of %s".formatted(size, starts, span);
  }
}
