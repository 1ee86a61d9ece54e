package io.millrace.table;

import java.text.Normalizer;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** What the text of a cell means, however it is spelt. */
final class Cells {
  private static final int LONGEST_GAP = 9;
  private static final Pattern PUNCTUATION = Pattern.compile("[^\\p{L}\\p{N}]");
  private static final Set<String> GAPS =
      Set.of(
          "",
          "-",
          "?",
          "null",
          "nil",
          "none",
          "na",
          "n/a",
          "nan",
          "\\n",
          "undefined",
          "#n/a",
          "#div/0!",
          "#value!",
          "#ref!",
          "#num!",
          "#name?",
          "#null!");

  private Cells() {}

  static boolean isGap(String cell) {
    return cell.length() <= LONGEST_GAP && GAPS.contains(cell.toLowerCase(Locale.ROOT));
  }

  /** The same for spellings that differ in case, or in how accents and widths are encoded. */
  private static String folded(String cell) {
    return Normalizer.normalize(cell, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
  }

  /** The same for labels that also differ in a final full stop. */
  static String label(String cell) {
    return folded(cell.endsWith(".") ? cell.substring(0, cell.length() - 1) : cell);
  }

  /** The same for names that also differ in spaces and punctuation. */
  static String key(String name) {
    String key = PUNCTUATION.matcher(folded(name)).replaceAll("");
    return key.isEmpty() ? name : key;
  }
}
