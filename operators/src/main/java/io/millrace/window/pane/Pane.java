package io.millrace.window.pane;

/**
 * A longest stretch of time in which every instant lies in the same windows.
 *
 * @param end the first instant after it
 * @param firstWindow the start of its earliest window
 * @param lastWindow the start of its latest window; before the first, in a gap between windows
 */
public record Pane(long start, long end, long firstWindow, long lastWindow) {
  /** Contains no time. */
  public static final Pane EMPTY = new Pane(0, 0, 0, -1);

  public boolean contains(long time) {
    return time >= start && time < end;
  }
}
