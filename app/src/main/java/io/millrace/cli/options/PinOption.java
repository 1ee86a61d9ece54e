package io.millrace.cli.options;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The operators that stay as they are, which {@link Settings} reads. */
public final class PinOption {
  @Option(
      names = "--pin",
      paramLabel = "OPERATOR",
      description = "Never change this operator's parallelism. May be repeated.")
  List<String> operators = new ArrayList<>();

  /** Those on the command line. A file's may be meant for other jobs. */
  public List<String> given() {
    return operators;
  }
}
