package io.millrace.cli.pilot;

import io.millrace.cli.console.Terminal;
import io.millrace.job.JobKey;
import io.millrace.result.ReportJson;
import io.millrace.scale.loop.Decision;
import io.millrace.scale.loop.Outcome;
import io.millrace.watch.Narrator;
import io.millrace.watch.Pulse;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;

/**
 * What the user sees of a running autopilot: one line for each event, and the summary. Decisions
 * are the result and go to standard output, unless that is kept for JSON.
 */
public record Commentary(Terminal terminal, boolean json, Pulse pulse) implements Narrator {
  private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("HH:mm:ss");
  private static final int LONGEST_JOB_NAME = 40;

  public Commentary(Terminal terminal, boolean json) {
    this(terminal, json, new Pulse(System::nanoTime));
  }

  void finish(Report report) {
    terminal.out().println(json ? ReportJson.render(report) : ReportText.render(report));
  }

  @Override
  public void decided(JobKey job, Decision decision) {
    String verb =
        switch (decision.kind()) {
          case RESCALE -> decision.slotsTo() < decision.slotsFrom() ? "down" : "up";
          case UNDO -> "undo";
          case ADVICE -> "advice";
          case FOREIGN -> "changed";
        };
    line(
        !json,
        job,
        verb,
        "%d -> %d slots (%s): %s"
            .formatted(
                decision.slotsFrom(), decision.slotsTo(), decision.changes(), decision.reason()));
  }

  @Override
  public void judged(JobKey job, Outcome outcome) {
    String verb =
        switch (outcome.verdict()) {
          case HELPED, OVERTAKEN -> "result";
          case DID_NOT_HELP -> "no gain";
          case NOT_APPLIED -> "failed";
        };
    line(!json, job, verb, outcome.summary());
  }

  @Override
  public void noted(JobKey job, String sentence) {
    line(false, job, "note", sentence);
  }

  @Override
  public void noted(String sentence) {
    terminal.progress(now() + " " + sentence);
  }

  @Override
  public void beat(JobKey job, Pulse.State state) {
    pulse.beat(job, state);
  }

  private static String now() {
    return TIME.format(LocalTime.now(ZoneId.systemDefault()));
  }

  private void line(boolean isResult, JobKey job, String verb, String text) {
    String name = job.name();
    if (name.length() > LONGEST_JOB_NAME) {
      // SQL jobs differ only at the end of their names.
      int half = LONGEST_JOB_NAME / 2;
      name = name.substring(0, half - 3) + "..." + name.substring(name.length() - half);
    }

    String line = "%s %s  %-7s %s".formatted(now(), name, verb, text);
    if (isResult) {
      terminal.out().println(Terminal.safe(line));
    } else {
      terminal.progress(line);
    }
  }
}
