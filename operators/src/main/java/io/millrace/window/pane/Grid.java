package io.millrace.window.pane;

import static org.apache.flink.util.Preconditions.checkArgument;

import java.io.Serializable;

/**
 * Where windows lie: each is {@code size} long, and one starts at {@code offset} and at every
 * multiple of {@code slide} from there. A window is known by its start.
 */
public record Grid(long size, long slide, long offset) implements Serializable {
  /** Stands for no window, or no time. It is later than all others. */
  public static final long NONE = Long.MAX_VALUE;

  private static final long LONGEST = Long.MAX_VALUE / 8;
  private static final long MOST_OVERLAP = 10_000_000;

  public Grid {
    checkArgument(
        size > 0 && slide > 0 && size <= LONGEST && slide <= LONGEST,
        "A window's size and slide must be from 1 to %s, in milliseconds or records, not %s and"
            + " %s.",
        LONGEST,
        size,
        slide);
    checkArgument(
        offset > -slide && offset < slide,
        "A window's offset (%s ms) must be shorter than its slide (%s ms).",
        offset,
        slide);
    checkArgument(
        size / slide <= MOST_OVERLAP,
        "A window may be at most %s slides long, not %s. Use a longer slide.",
        MOST_OVERLAP,
        size / slide);
    offset = Math.floorMod(offset, slide);
  }

  /** The most windows that one instant lies in. */
  public long overlap() {
    return (size + slide - 1) / slide;
  }

  /** Whether the windows around a time are clear of both ends of a long. */
  public boolean covers(long time) {
    long margin = size + 2 * slide;
    return time > Long.MIN_VALUE + margin && time < Long.MAX_VALUE - margin;
  }

  /** The pane of a time that the grid {@link #covers}. */
  public Pane paneOf(long time) {
    long last = startAtOrBefore(time);
    long first = firstEndingAfter(time);
    long start = Math.max(last, first - slide + size);
    return new Pane(start, Math.min(last + slide, first + size), first, last);
  }

  /** The last instant of a window: its results' timestamp, and the watermark that closes it. */
  public long lastInstant(long window) {
    return window + size - 1;
  }

  /** The first window that a watermark leaves open, or an end of a long for none or for all. */
  public long firstOpen(long watermark) {
    if (watermark >= Long.MAX_VALUE - 2 * slide) {
      return NONE;
    }
    return watermark < Long.MIN_VALUE + size + 2 * slide
        ? Long.MIN_VALUE
        : firstEndingAfter(watermark + 1);
  }

  /** The first window from {@code from} on that holds a time not before it, or {@link #NONE}. */
  public long firstHolding(long time, long from) {
    if (time == NONE) {
      return NONE;
    }
    return time < from + size ? from : firstEndingAfter(time);
  }

  private long firstEndingAfter(long time) {
    return startAtOrBefore(time - size) + slide;
  }

  private long startAtOrBefore(long time) {
    return time - Math.floorMod(time - offset, slide);
  }
}
