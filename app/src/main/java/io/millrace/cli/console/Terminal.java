package io.millrace.cli.console;

import java.io.PrintWriter;
import picocli.CommandLine;

/** Where a command writes: its result to standard output, and all else to standard error. */
public final class Terminal {
  private final PrintWriter out;
  private final PrintWriter err;

  Terminal(CommandLine command) {
    out = command.getOut();
    err = command.getErr();
  }

  /** Names come from other people's jobs, and must not be able to steer the terminal. */
  public static String safe(String text) {
    return text.replaceAll("\\p{Cc}", " ");
  }

  /** A line of a summary, under its heading. */
  public static String row(String label, String text) {
    return "  %-11s %s".formatted(label, text);
  }

  /** Where the result goes. */
  public PrintWriter out() {
    return out;
  }

  public void progress(String sentence) {
    err.println(safe(sentence));
  }
}
