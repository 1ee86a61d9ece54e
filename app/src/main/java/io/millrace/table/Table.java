package io.millrace.table;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;

import io.millrace.error.BadInput;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** The data of a CSV file, without its titles, empty rows and totals. Rows count from 0. */
public final class Table {
  private static final int MOST_NAMES_SHOWN = 30;

  private final Source source;
  private final List<Column> columns;
  private final boolean hasHeader;

  Table(Source source, List<Column> columns, boolean hasHeader) {
    this.source = source;
    this.columns = List.copyOf(columns);
    this.hasHeader = hasHeader;
  }

  /**
   * Reads a file that has at least one row of data.
   *
   * @throws BadInput if it cannot be read, is no table or is too large
   */
  public static Table read(Path file) {
    return CsvReader.read(file);
  }

  /** The file, as the user named it. */
  public String name() {
    return source.name();
  }

  public int size() {
    return source.rows();
  }

  public List<Column> columns() {
    return columns;
  }

  /** Without a header, the columns are called "column 1", "column 2" and so on. */
  public boolean hasHeader() {
    return hasHeader;
  }

  /**
   * The column of that name, or else the one whose name differs only in case, spaces and
   * punctuation.
   *
   * @throws BadInput if several fit equally well
   */
  public Optional<Column> find(String name) {
    List<Column> found = columns.stream().filter(it -> it.name().equals(name)).toList();
    if (found.isEmpty()) {
      String key = Cells.key(name);
      found = columns.stream().filter(it -> Cells.key(it.name()).equals(key)).toList();
    }
    if (found.size() > 1) {
      throw new BadInput(
          "%s has %d columns that could be '%s'; give each a name of its own."
              .formatted(name(), found.size(), name));
    }
    return found.stream().findFirst();
  }

  /** As {@link #find}, but a name that is not there is {@link BadInput}. */
  public Column column(String name) {
    return find(name).orElseThrow(() -> new BadInput(noSuchColumn(name)));
  }

  /** The names of the columns, to stand in a message. */
  public String columnNames() {
    return columns.stream().limit(MOST_NAMES_SHOWN).map(Column::name).collect(joining(", "))
        + (columns.size() > MOST_NAMES_SHOWN ? ", ..." : "");
  }

  /** The number that a spreadsheet shows beside a row. */
  int line(int row) {
    return source.line(row);
  }

  /** The column whose name this one is probably a misspelling of. */
  Optional<Column> resembling(String name) {
    return columns.stream()
        .filter(it -> distance(it.name(), name) <= (name.length() + 1) / 4)
        .min(comparingInt(it -> distance(it.name(), name)));
  }

  private String noSuchColumn(String name) {
    String guess = resembling(name).map(it -> " Did you mean '" + it.name() + "'?").orElse("");
    return "%s has no column '%s'.%s Its columns are: %s."
        .formatted(name(), name, guess, columnNames());
  }

  private static int distance(String one, String other) {
    return LevenshteinDistance.getDefaultInstance().apply(Cells.key(one), Cells.key(other));
  }
}
