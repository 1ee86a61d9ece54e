package io.millrace.table;

import java.text.Normalizer;
import java.util.Optional;
import java.util.regex.Pattern;

/** A way of writing numbers. */
enum Notation {
  /** {@code 1,234.5} */
  POINT('.', ','),
  /** {@code 1.234,5} */
  COMMA(',', '.');

  private static final int LONGEST_PLAIN = 30;

  private final char mark;
  private final Pattern number;
  private final Pattern grouping;

  Notation(char mark, char thousands) {
    this.mark = mark;
    String gap = "[" + thousands + " '’]";
    String whole = "\\d++|[1-9]\\d{0,2}(?:" + gap + "\\d{3})++";
    String point = "[" + mark + "]";
    grouping = Pattern.compile(gap);
    number =
        Pattern.compile(
            "[-+]?(?:(?:%s)(?:%s\\d*+)?|%s\\d++)(?:[eE][-+]?\\d++)?"
                .formatted(whole, point, point));
  }

  /** The notation of a cell that is a number in only one of them. */
  static Optional<Notation> shownBy(String cell) {
    if (cell.indexOf('.') < 0 && cell.indexOf(',') < 0) {
      return Optional.empty();
    }
    boolean point = POINT.reads(cell);
    return point == COMMA.reads(cell) ? Optional.empty() : Optional.of(point ? POINT : COMMA);
  }

  static boolean isNumber(String cell) {
    return POINT.reads(cell) || COMMA.reads(cell);
  }

  boolean reads(String cell) {
    return !Double.isNaN(parse(cell));
  }

  /** The number in a cell, or NaN. */
  double parse(String cell) {
    if (isPlain(cell)) {
      return Double.parseDouble(cell.replace(mark, '.'));
    }
    String plain = Normalizer.normalize(cell, Normalizer.Form.NFKC).replace('−', '-');
    if (!number.matcher(plain).matches()) {
      return Double.NaN;
    }
    double value = Double.parseDouble(grouping.matcher(plain).replaceAll("").replace(mark, '.'));
    return Double.isFinite(value) ? value : Double.NaN;
  }

  /** Digits with at most one mark, as nearly all cells are. They are read without a pattern. */
  private boolean isPlain(String cell) {
    int point = cell.indexOf(mark);
    for (int i = 0; i < cell.length(); i++) {
      if (i != point && (cell.charAt(i) < '0' || cell.charAt(i) > '9')) {
        return false;
      }
    }
    return point != 0 && !cell.isEmpty() && cell.length() <= LONGEST_PLAIN;
  }
}
