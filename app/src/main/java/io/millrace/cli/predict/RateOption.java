package io.millrace.cli.predict;

import picocli.CommandLine.Option;

/** The input rate to predict or plan for. */
final class RateOption {
  @Option(
      names = "--rate",
      paramLabel = "2x|N",
      description = "A multiple of the job's usual input, or records a second (default: 1x).")
  String text = "1x";
}
