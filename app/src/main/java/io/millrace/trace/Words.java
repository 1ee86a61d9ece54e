package io.millrace.trace;

import io.millrace.table.Column;
import java.util.regex.Pattern;

/** Looks for whole words in a column's name, be it {@code event_time} or {@code EventTime}. */
final class Words {
  private Words() {}

  static Pattern any(String alternatives) {
    return Pattern.compile(
        "(?:(?<![a-z])|(?=/))(?:" + alternatives + ")(?![a-z])", Pattern.CASE_INSENSITIVE);
  }

  static boolean in(Column column, Pattern words) {
    return words.matcher(column.name().replaceAll("(?<=\\p{Ll})(?=\\p{Lu})|[_-]", " ")).find();
  }
}
