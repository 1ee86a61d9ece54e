package io.millrace.table;

import java.util.List;

/**
 * The names of a table's columns, found below whatever titles and export details stand above them.
 *
 * @param names empty if the file has no header
 * @param firstData the index of the first line that can hold data
 */
record Header(List<String> names, int width, int firstData) {
  /** How many lines {@link #among} needs. */
  static final int LINES = 50;

  /** The header is the first row of words, unless a later one right above figures outranks it. */
  static Header among(List<Line> lines) {
    int width = lines.stream().mapToInt(line -> line.cells().size()).max().orElse(0);
    int best = -1;
    for (int i = 0; i < lines.size() && !isPlainData(lines.get(i), width); i++) {
      boolean words = !lines.get(i).isBlank() && !lines.get(i).hasFigure();
      if (words && (best < 0 || outranks(lines, i, best))) {
        best = i;
      }
    }
    if (best >= 0) {
      return named(lines.get(best), below(lines, best));
    }
    int widest = 0;
    while (lines.get(widest).cells().size() < width) {
      widest++;
    }
    Line first = lines.get(widest);
    return first.isAllFigures() ? new Header(List.of(), width, 0) : named(first, widest + 1);
  }

  String name(int column) {
    return names.isEmpty() || names.get(column).isEmpty()
        ? "column " + (column + 1)
        : names.get(column);
  }

  private static Header named(Line line, int firstData) {
    return new Header(line.cells(), line.cells().size(), firstData);
  }

  private static boolean isPlainData(Line line, int width) {
    return line.cells().size() == width && line.isAllFigures();
  }

  /** It has more names, or as many and is set apart from export details above it. */
  private static boolean outranks(List<Line> lines, int later, int earlier) {
    Line line = lines.get(later);
    Line rival = lines.get(earlier);
    int below = below(lines, later);
    if (line.isUnits() || line.cells().equals(rival.cells()) || below == lines.size()) {
      return false;
    }
    Line above = lines.get(later - 1);
    Line data = lines.get(below);
    boolean setApart =
        (above.isBlank() && data.hasFigure()) || (above.hasFigure() && data.isAllFigures());
    return line.distinctCells() > rival.distinctCells()
        || (line.distinctCells() == rival.distinctCells() && setApart);
  }

  /** The next line that is neither empty nor a row of units. */
  private static int below(List<Line> lines, int index) {
    int next = index + 1;
    while (next < lines.size() && (lines.get(next).isBlank() || lines.get(next).isUnits())) {
      next++;
    }
    return next;
  }
}
