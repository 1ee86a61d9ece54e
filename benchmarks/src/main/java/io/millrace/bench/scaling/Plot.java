package io.millrace.bench.scaling;

import java.util.Locale;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Draws the load, the slots and the delay of the day around a match's highest load, as SVG. */
final class Plot {
  private static final int STEP_SECONDS = 10;
  private static final int STEPS = 86_400 / STEP_SECONDS;
  private static final int WIDTH = 720;
  private static final int HEIGHT = 130;
  private static final int LEFT = 60;
  private static final int GAP = 40;
  private static final String OURS = "#0a66c2";
  private static final String PEER = "#e07b00";
  private static final String INK = "#444";

  private final StringBuilder svg = new StringBuilder();
  private final int firstStep;
  private int bottom;

  private Plot(int firstStep) {
    this.firstStep = firstStep;
  }

  static String of(Match match) {
    int peak = 0;
    for (int step = 0; step < match.load().size(); step++) {
      peak = match.load().rate(step) > match.load().rate(peak) ? step : peak;
    }
    Plot plot = new Plot(Math.max(0, Math.min(peak - STEPS / 2, match.load().size() - 1 - STEPS)));
    plot.panel("Load, records a second", new String[] {INK}, match.load()::rate);
    plot.panel("Slots", new String[] {PEER, OURS}, match.tuned()::slotsIn, match.ours()::slotsIn);
    double objective = (double) match.condition().objective().toSeconds();
    plot.panel(
        "Delay and its objective, seconds",
        new String[] {INK, PEER, OURS},
        step -> objective,
        match.tuned()::delayAfter,
        match.ours()::delayAfter);
    for (int hour = 0; hour <= 24; hour += 4) {
      plot.text(LEFT + WIDTH * hour / 24, plot.bottom + 18, "middle", INK, hour + " h");
    }
    plot.text(LEFT + WIDTH - 190, GAP - 10, "end", OURS, "Millrace");
    plot.text(LEFT + WIDTH, GAP - 10, "end", PEER, "Apache's autoscaler, tuned");
    return """
    <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" font-family="sans-serif" font-size="13">
    <rect width="100%%" height="100%%" fill="white"/>
    %s</svg>
    """
        .formatted(LEFT + WIDTH + GAP, plot.bottom + GAP, plot.svg);
  }

  private void panel(String title, String[] colours, IntToDoubleFunction... series) {
    bottom += GAP + HEIGHT;
    double top = 0;
    for (IntToDoubleFunction values : series) {
      top = Math.max(top, highest(values, 0, STEPS));
    }
    text(LEFT, bottom - HEIGHT - 10, "start", INK, title);
    text(LEFT - 6, bottom - HEIGHT + 5, "end", INK, String.format(Locale.ROOT, "%,.0f", top));
    text(LEFT - 6, bottom, "end", INK, "0");
    svg.append(
        "<path d=\"M%d %dv%dh%d\" fill=\"none\" stroke=\"#bbb\"/>\n"
            .formatted(LEFT, bottom - HEIGHT, HEIGHT, WIDTH));
    for (int i = 0; i < series.length; i++) {
      svg.append(
          "<polyline fill=\"none\" stroke-width=\"1.3\" stroke=\"%s\" points=\""
              .formatted(colours[i]));
      for (int x = 0; x < WIDTH; x++) {
        double value = highest(series[i], x * STEPS / WIDTH, (x + 1) * STEPS / WIDTH);
        svg.append(String.format(Locale.ROOT, "%d,%.1f ", LEFT + x, bottom - HEIGHT * value / top));
      }
      svg.append("\"/>\n");
    }
  }

  private double highest(IntToDoubleFunction values, int from, int to) {
    return IntStream.range(firstStep + from, firstStep + to)
        .mapToDouble(values)
        .max()
        .orElseThrow();
  }

  private void text(int x, int y, String anchor, String colour, String text) {
    svg.append(
        "<text x=\"%d\" y=\"%d\" text-anchor=\"%s\" fill=\"%s\">%s</text>\n"
            .formatted(x, y, anchor, colour, text));
  }
}
