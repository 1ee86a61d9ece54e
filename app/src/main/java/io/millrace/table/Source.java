package io.millrace.table;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/** What the columns of a file share: where each row stands, and how the file writes numbers. */
final class Source {
  /** A file shows its way of writing numbers early; each column still checks all its cells. */
  private static final int TELLING_ROWS = 1_000;

  private final String name;
  private final char separator;
  private final Set<Notation> notations = EnumSet.noneOf(Notation.class);
  private int[] lines = new int[16];
  private int rows;

  Source(String name, char separator) {
    this.name = name;
    this.separator = separator;
  }

  void add(Line line) {
    if (rows == lines.length) {
      lines = Arrays.copyOf(lines, 2 * rows);
    }
    lines[rows++] = line.number();
    if (rows <= TELLING_ROWS) {
      line.cells().forEach(cell -> Notation.shownBy(cell).ifPresent(notations::add));
    }
  }

  String name() {
    return name;
  }

  int rows() {
    return rows;
  }

  /** The number that a spreadsheet shows beside the row. */
  int line(int row) {
    return lines[row];
  }

  /** The notation of the file's unambiguous numbers, if they agree. */
  Optional<Notation> notation() {
    return notations.size() == 1 ? notations.stream().findFirst() : Optional.empty();
  }

  /** Spreadsheets separate with something else where the comma is the decimal mark. */
  boolean suggestsDecimalCommas() {
    return separator != ',' || notations.contains(Notation.COMMA);
  }
}
