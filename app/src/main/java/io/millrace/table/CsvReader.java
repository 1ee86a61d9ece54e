package io.millrace.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.commons.io.ByteOrderMark.UTF_16BE;
import static org.apache.commons.io.ByteOrderMark.UTF_16LE;

import com.univocity.parsers.common.TextParsingException;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import com.univocity.parsers.csv.UnescapedQuoteHandling;
import io.millrace.error.BadInput;
import io.millrace.error.Failure;
import java.io.IOException;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** Turns a file into a {@link Table}. */
final class CsvReader {
  private static final int MOST_MEGABYTES = 256;
  private static final int MOST_CELLS = 50_000_000;
  private static final int MOST_COLUMNS = 2_000;
  private static final int LONGEST_CELL = 100_000;
  private static final Pattern VALUE = Pattern.compile("\"[^\"]*+\"|[^\\t;|,\\n\"]++");

  private final String name;
  private final CsvParser parser;
  private final char separator;
  private int lines;
  private boolean endsEmpty;

  private CsvReader(String name, String text) {
    this.name = name;
    separator = separator(text);
    CsvParserSettings settings = settings();
    settings.getFormat().setDelimiter(separator);
    settings.setUnescapedQuoteHandling(UnescapedQuoteHandling.RAISE_ERROR);
    parser = new CsvParser(settings);
    // Only a quote that is never closed keeps this empty row from being the last.
    parser.beginParsing(new StringReader(text + "\n\n"));
  }

  static Table read(Path file) {
    CsvReader reader = new CsvReader(file.toString(), text(file));
    try {
      return reader.parse();
    } catch (TextParsingException e) {
      throw new BadInput(
          "%s, row %d: a cell has over %d characters or the row over %d columns; look for a quote that is not closed."
              .formatted(file, reader.lines + 1, LONGEST_CELL, MOST_COLUMNS),
          e);
    }
  }

  private static String text(Path file) {
    int mostBytes = MOST_MEGABYTES << 20;
    try (BOMInputStream in =
        BOMInputStream.builder()
            .setInputStream(Files.newInputStream(file))
            .setByteOrderMarks(ByteOrderMark.UTF_8, UTF_16LE, UTF_16BE)
            .get()) {
      Charset charset = in.hasBOM() ? Charset.forName(in.getBOMCharsetName()) : UTF_8;
      boolean tooLarge = Files.size(file) > mostBytes;
      byte[] bytes = in.readNBytes(tooLarge ? 0 : mostBytes);
      if (tooLarge || in.read() >= 0) {
        throw new BadInput(
            "%s is larger than %d MB; use a part of it.".formatted(file, MOST_MEGABYTES));
      }
      return charset
          .newDecoder()
          .decode(ByteBuffer.wrap(bytes))
          .toString()
          .replaceAll("\r\n?", "\n");
    } catch (NoSuchFileException e) {
      throw new BadInput("There is no file " + file + "; check the path.", e);
    } catch (CharacterCodingException e) {
      throw new BadInput(file + " is not text in UTF-8; save it as \"CSV UTF-8\".", e);
    } catch (IOException e) {
      throw new BadInput(
          "Cannot read %s: %s; name a CSV file that you may read."
              .formatted(file, Failure.rootOf(e)),
          e);
    }
  }

  /**
   * The parser is shown only the outline, or the spaces, points and dashes of values mislead it.
   */
  private static char separator(String text) {
    String sample = text.substring(0, Math.min(text.length(), LONGEST_CELL));
    CsvParserSettings settings = settings();
    settings.setDelimiterDetectionEnabled(true, '\t', ';', '|', ',');
    settings.setFormatDetectorRowSampleCount(Header.LINES);
    CsvParser detector = new CsvParser(settings);
    detector.beginParsing(new StringReader(VALUE.matcher(sample).replaceAll("x") + "x\n"));
    return detector.getDetectedFormat().getDelimiter();
  }

  private static CsvParserSettings settings() {
    CsvParserSettings settings = new CsvParserSettings();
    settings.getFormat().setLineSeparator("\n");
    settings.setCommentProcessingEnabled(false);
    settings.setSkipEmptyLines(false);
    settings.setNullValue("");
    settings.setEmptyValue("");
    settings.trimQuotedValues(true);
    settings.setMaxColumns(MOST_COLUMNS);
    settings.setMaxCharsPerColumn(LONGEST_CELL);
    settings.setReadInputOnSeparateThread(false);
    return settings;
  }

  private Table parse() {
    List<Line> top = rest().limit(Header.LINES).toList();
    if (top.stream().allMatch(Line::isBlank)) {
      throw new BadInput(name + " is empty; it needs a header and rows of data.");
    }
    Header header = Header.among(top);
    Source source = new Source(name, separator);
    Iterator<Line> rows =
        Stream.concat(
                top.subList(header.firstData(), top.size()).stream(),
                top.size() < Header.LINES ? Stream.empty() : rest())
            .filter(row -> !row.isBlank() && !row.cells().equals(header.names()))
            .iterator();
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < header.width(); i++) {
      columns.add(new Column(source, header.name(i)));
    }
    while (rows.hasNext()) {
      Line row = rows.next();
      if (rows.hasNext() || !row.isTotal()) {
        add(row, source, columns);
      }
    }
    if (!endsEmpty) {
      throw new BadInput(
          "%s, row %d: a quote is not closed; close or remove it.".formatted(name, lines));
    }
    if (source.rows() == 0) {
      throw new BadInput(name + " has a header but no rows; add the data below it.");
    }
    return new Table(source, columns, !header.names().isEmpty());
  }

  private void add(Line row, Source source, List<Column> columns) {
    List<String> cells = row.cells();
    if (cells.size() > columns.size()) {
      throw new BadInput(
          "%s, row %d, column %d: the table has only %d columns; put quotes around a value that holds the separator, or name the column."
              .formatted(name, row.number(), cells.size(), columns.size()));
    }
    if ((long) source.rows() * columns.size() >= MOST_CELLS) {
      throw new BadInput("%s has over %d cells; use a part of it.".formatted(name, MOST_CELLS));
    }
    source.add(row);
    for (int i = 0; i < columns.size(); i++) {
      columns.get(i).add(i < cells.size() ? cells.get(i) : "");
    }
  }

  /** The lines that have not been read yet. */
  private Stream<Line> rest() {
    return Stream.generate(parser::parseNext).takeWhile(Objects::nonNull).map(this::line);
  }

  private Line line(String[] cells) {
    int width = cells.length;
    while (width > 0 && (cells[width - 1] == null || cells[width - 1].isEmpty())) {
      width--;
    }
    endsEmpty = width == 0;
    return new Line(++lines, Arrays.asList(cells).subList(0, width));
  }
}
