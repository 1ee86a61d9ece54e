package io.millrace.bench.figure;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Renders figures as a Markdown table, which reads well in a terminal and in the docs. */
final class FigureTable {
  private static final List<String> HEADER =
      List.of("Figure", "Millrace", "Peer", "Peer's figure", "Ratio", "Target", "Met");

  private FigureTable() {}

  static String render(List<Figure> figures) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(HEADER);
    rows.add(HEADER.stream().map(title -> "-".repeat(title.length())).toList());
    figures.forEach(figure -> rows.add(cells(figure)));

    int[] widths = new int[HEADER.size()];
    for (List<String> row : rows) {
      for (int column = 0; column < widths.length; column++) {
        widths[column] = Math.max(widths[column], row.get(column).length());
      }
    }
    return rows.stream().map(row -> line(row, widths)).collect(Collectors.joining());
  }

  private static List<String> cells(Figure figure) {
    boolean alone = figure.peerName().isEmpty();
    return List.of(
        figure.name(),
        number(figure.ours()),
        figure.peerName(),
        alone ? "" : number(figure.peer()),
        alone ? "" : number(figure.ours() / figure.peer()),
        figure.target().label(),
        verdict(figure));
  }

  private static String verdict(Figure figure) {
    if (figure.target().equals(Target.NONE)) {
      return "";
    }
    return figure.met() ? "yes" : "NO";
  }

  private static String number(double value) {
    if (!Double.isFinite(value)) {
      return "n/a";
    }
    return new BigDecimal(value, new MathContext(3)).stripTrailingZeros().toPlainString();
  }

  private static String line(List<String> row, int[] widths) {
    StringBuilder line = new StringBuilder("|");
    for (int column = 0; column < widths.length; column++) {
      line.append(String.format(" %-" + widths[column] + "s |", row.get(column)));
    }
    return line.append('\n').toString();
  }
}
