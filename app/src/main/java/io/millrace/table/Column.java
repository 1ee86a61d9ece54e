package io.millrace.table;

import io.millrace.error.BadInput;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The cells of one column. They share one buffer, which takes little more room than the file. */
public final class Column {
  private static final int TELLING_CELLS = 1_000;
  private static final int LONGEST_QUOTE = 40;

  private final Source source;
  private final String name;
  private final StringBuilder text = new StringBuilder();
  private int[] starts = new int[16];
  private int size;

  Column(Source source, String name) {
    this.source = source;
    this.name = name;
  }

  void add(String cell) {
    if (++size == starts.length) {
      starts = Arrays.copyOf(starts, 2 * size);
    }
    starts[size] = text.append(cell).length();
  }

  public String name() {
    return name;
  }

  int size() {
    return size;
  }

  /** A cell as it was written, without quotes and surrounding spaces. */
  public String text(int row) {
    return text.substring(starts[row], starts[row + 1]);
  }

  /** Whether a cell is empty or says so: {@code null}, {@code n/a}, {@code NaN}, {@code #N/A}. */
  public boolean isGap(int row) {
    return Cells.isGap(text(row));
  }

  public boolean isEmpty() {
    return filled().findAny().isEmpty();
  }

  /** Whether most cells that are not gaps are numbers. The others are then mistakes. */
  public boolean isNumeric() {
    int lead =
        filled()
            .limit(TELLING_CELLS)
            .mapToObj(this::text)
            .mapToInt(cell -> Notation.isNumber(cell) ? 1 : -1)
            .sum();
    return lead > 0;
  }

  /**
   * The column as numbers, with NaN for its gaps.
   *
   * @throws BadInput for a cell that is no number, or that could be two different ones
   */
  public double[] numbers() {
    Notation notation = notation();
    double[] numbers = new double[size];
    for (int row = 0; row < size; row++) {
      numbers[row] = notation.parse(text(row));
      if (Double.isNaN(numbers[row]) && !isGap(row)) {
        throw problem(
            row,
            Notation.shownBy(text(row)).isPresent()
                ? "has another decimal mark than the numbers above it; use the same in all"
                : "is not a number; correct it, or leave the cell empty");
      }
    }
    return numbers;
  }

  /** The same column with a unit taken out of its cells, such as the {@code $} of {@code $1.50}. */
  public Column without(Pattern unit) {
    Column bare = new Column(source, name);
    for (int row = 0; row < size; row++) {
      String number = unit.matcher(text(row)).replaceAll("").strip();
      bare.add(Notation.isNumber(number) ? number : text(row));
    }
    return bare;
  }

  /**
   * An error that points at a cell: {@code load.csv, row 7, column 'rate': 'x' <complaint>.}
   *
   * @param complaint what is wrong with the value, and the remedy
   */
  public BadInput problem(int row, String complaint) {
    String cell = text(row);
    String value = cell.length() > LONGEST_QUOTE ? cell.substring(0, LONGEST_QUOTE) + "..." : cell;
    return new BadInput(
        "%s, row %d, column '%s': '%s' %s."
            .formatted(source.name(), source.line(row), name, value, complaint));
  }

  private Notation notation() {
    return IntStream.range(0, size)
        .mapToObj(row -> Notation.shownBy(text(row)))
        .flatMap(Optional::stream)
        .findFirst()
        .or(source::notation)
        .orElseGet(this::pointUnlessInDoubt);
  }

  private Notation pointUnlessInDoubt() {
    for (int row = 0; row < size; row++) {
      String cell = text(row);
      boolean doubt = cell.contains(",") || (cell.contains(".") && source.suggestsDecimalCommas());
      if (doubt && Notation.POINT.reads(cell)) {
        throw problem(
            row,
            "could have a decimal mark or a thousands separator; save the file with decimal points"
                + " and commas between the columns, and without thousands separators");
      }
    }
    return Notation.POINT;
  }

  private IntStream filled() {
    return IntStream.range(0, size).filter(row -> !isGap(row));
  }
}
