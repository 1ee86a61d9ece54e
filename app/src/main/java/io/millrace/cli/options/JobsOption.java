package io.millrace.cli.options;

import io.millrace.watch.Selection;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The jobs that a command is to deal with. */
public final class JobsOption {
  @Option(
      names = "--job",
      paramLabel = "NAME|ID",
      description =
          "Only this job: a name, NAME@CLUSTER, a pattern with * or an id. May be repeated.")
  private List<String> jobs = new ArrayList<>();

  public Selection selection() {
    return new Selection(jobs);
  }
}
