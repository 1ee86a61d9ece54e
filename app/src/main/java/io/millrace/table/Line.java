package io.millrace.table;

import java.util.List;
import java.util.regex.Pattern;

/**
 * A row as it stands in the file, and what it looks like.
 *
 * @param number counted from 1, as a spreadsheet does
 * @param cells without the empty ones at the end
 */
record Line(int number, List<String> cells) {
  private static final Pattern FIGURE = Pattern.compile("[-+−.]?\\p{Nd}[\\P{L}eETZ]*");
  private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?(totals?|sum|average):?");
  private static final Pattern UNIT =
      Pattern.compile(
          "(?i)[(\\[].*[)\\]]|.*/(s|sec|min|h)|[nuµm]?s|sec|min|h|[kmg]i?b|[-%#]|utc|units?");

  /** Empty, or the fence around a table that was copied from Markdown. */
  boolean isBlank() {
    return cells.isEmpty() || (cells.size() == 1 && cells.get(0).startsWith("```"));
  }

  /** Whether a cell is a number, a date or a time. */
  boolean hasFigure() {
    return filled().stream().anyMatch(FIGURE.asMatchPredicate());
  }

  boolean isAllFigures() {
    return !isBlank() && filled().stream().allMatch(FIGURE.asMatchPredicate());
  }

  boolean isUnits() {
    long units = filled().stream().filter(UNIT.asMatchPredicate()).count();
    return !hasFigure() && 2 * units > filled().size();
  }

  boolean isTotal() {
    return TOTAL.matcher(filled().get(0)).matches();
  }

  long distinctCells() {
    return filled().stream().distinct().count();
  }

  private List<String> filled() {
    return cells.stream().filter(cell -> !cell.isEmpty()).toList();
  }
}
