package io.millrace.cli.predict;

import io.millrace.error.BadInput;
import io.millrace.scale.plan.Machine;
import io.millrace.table.Column;
import io.millrace.table.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reads machine types from a table, as a cloud's price list has them. */
final class MachineTable {
  private static final int MOST_TYPES = 10_000;
  private static final double GIB = 1 << 30;

  /** No machine has more. Such a figure is in megabytes, under a header that does not say so. */
  private static final double MOST_GIB_A_CORE = 256;

  private static final Pattern CORE_UNIT = Pattern.compile("(?i)\\s*(v?cpus?|cores?)$");
  private static final Pattern MEMORY_UNIT = Pattern.compile("(?i)\\s*([mgt])(ib?|b)\\W*$");
  private static final Pattern PRICE_UNIT =
      Pattern.compile("\\p{Sc}|\\b[A-Z]{3}\\b|(?i:(/|per) ?\\p{L}+|hourly|monthly)$");

  private MachineTable() {}

  static List<Machine> read(Path file) {
    Table table = Table.read(file);
    if (table.size() > MOST_TYPES) {
      throw new BadInput(
          "%s has over %d machine types; keep those that you would use."
              .formatted(table.name(), MOST_TYPES));
    }
    Column names =
        column(table, "name", "(api|machine|instance|vm)? ?(name|type)|machine|instance");
    Column cores = column(table, "cores", "(v ?)?(cpu ?)?(cpus?|cores?)( s| count)?");
    Column memory =
        column(table, "memory", "(instance )?(mem|memory|ram)( size)?( in)?( ?[mgt]i?b)?");
    Column prices = column(table, "price", ".*\\b(price|cost)\\b.*");
    double[] coreCounts = positive(cores, CORE_UNIT);
    double[] sizes = positive(memory, MEMORY_UNIT);
    double[] amounts = positive(prices, PRICE_UNIT);

    List<Machine> machines = new ArrayList<>();
    for (int row = 0; row < table.size(); row++) {
      double bytes =
          sizes[row] * unitOf(memory.text(row)).or(() -> unitOf(memory.name())).orElse(GIB);
      if (names.isGap(row)) {
        throw names.problem(row, "is no name; give each machine type one");
      } else if (bytes / coreCounts[row] > MOST_GIB_A_CORE * GIB) {
        throw memory.problem(row, "is too much to be gigabytes; write its unit, as in 4096 MB");
      } else if (!unitsIn(prices.text(row)).equals(unitsIn(prices.text(0)))) {
        throw prices.problem(row, "has another unit than the first price; use the same in all");
      }
      machines.add(new Machine(names.text(row), coreCounts[row], bytes, amounts[row]));
    }
    return machines;
  }

  /** The column of that very name, or else the only one whose words fit. */
  private static Column column(Table table, String name, String words) {
    List<Column> found =
        table
            .find(name)
            .map(List::of)
            .orElseGet(
                () -> table.columns().stream().filter(it -> wordsOf(it).matches(words)).toList());
    if (found.size() != 1) {
      throw new BadInput(
          "%s has %s for the machines' %s; call one '%s'. Its columns are: %s."
              .formatted(
                  table.name(),
                  found.isEmpty() ? "no column" : "several columns",
                  name,
                  name,
                  table.columnNames()));
    }
    return found.get(0);
  }

  private static String wordsOf(Column column) {
    return column
        .name()
        .replaceAll("(?<=\\p{Ll}{2})(?=\\p{Lu})|[^\\p{L}]+", " ")
        .strip()
        .toLowerCase(Locale.ROOT);
  }

  private static double[] positive(Column column, Pattern unit) {
    double[] numbers = column.without(unit).numbers();
    for (int row = 0; row < numbers.length; row++) {
      if (!(numbers[row] > 0)) {
        String fault = column.isGap(row) ? "is no value" : "is not a number above 0";
        throw column.problem(row, fault + "; correct it, or take the row out");
      }
    }
    return numbers;
  }

  /** Vendors write GB for GiB, so all units are binary. */
  private static Optional<Double> unitOf(String text) {
    return MEMORY_UNIT
        .matcher(text)
        .results()
        .findFirst()
        .map(unit -> Math.pow(1024, 2 + "mgt".indexOf(unit.group(1).toLowerCase(Locale.ROOT))));
  }

  private static List<String> unitsIn(String price) {
    return PRICE_UNIT.matcher(price).results().map(MatchResult::group).toList();
  }
}
