package io.millrace.cli.console;

import java.io.PrintWriter;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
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

  /** A bar for a task of so many steps. */
  public ProgressBar progressBar(String task, long steps) {
    return new ProgressBarBuilder()
        .setTaskName(task)
        .setInitialMax(steps)
        .setStyle(ProgressBarStyle.ASCII)
        .setConsumer(
            new DelegatingProgressBarConsumer(bar -> err.append('\r').append(bar).flush(), 79) {
              @Override
              public void close() {
                err.println();
              }
            })
        .build();
  }

  public void progress(String sentence) {
    err.println(safe(sentence));
  }
}
