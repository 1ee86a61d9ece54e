package io.millrace.table;

import com.univocity.parsers.csv.CsvWriter;
import com.univocity.parsers.csv.CsvWriterSettings;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;

/** Writes CSV that is safe to open in a spreadsheet: no cell can run as a formula. */
public final class CsvOutput {
  private static final Pattern FORMULA = Pattern.compile("\\s*[=+\\-@＝＋－＠]");
  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\\t\\n]]");

  private final CsvWriter writer;

  /** Writes the header. The caller calls {@link #flush} at the end, and closes {@code out}. */
  public CsvOutput(Writer out, List<String> header) {
    CsvWriterSettings settings = new CsvWriterSettings();
    settings.getFormat().setLineSeparator("\n");
    settings.setQuoteEscapingEnabled(true);
    // A spreadsheet that splits at these would otherwise start a new, unguarded cell there.
    settings.setQuotationTriggers(';', '\t');
    settings.setSkipEmptyLines(false);
    settings.setMaxColumns(header.size());
    writer = new CsvWriter(out, settings);
    row(header);
  }

  /** Writes a row. A double that is not finite becomes an empty cell; any other object its text. */
  public void row(List<?> cells) {
    writer.writeRow(cells.stream().map(CsvOutput::cell).toArray(String[]::new));
  }

  public void flush() {
    writer.flush();
  }

  private static String cell(Object value) {
    if (value instanceof Double number) {
      return Double.isFinite(number)
          ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
          : "";
    }
    String text = CONTROL.matcher(value.toString()).replaceAll(" ");
    boolean formula = FORMULA.matcher(text).lookingAt() && !Notation.isNumber(text);
    return formula ? "'" + text : text;
  }
}
