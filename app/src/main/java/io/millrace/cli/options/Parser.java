package io.millrace.cli.options;

import java.time.Duration;
import picocli.CommandLine;

/** Reads options in one way, from the command line or from the configuration file. */
public final class Parser {
  private Parser() {}

  public static CommandLine of(Object options) {
    return new CommandLine(options)
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .registerConverter(Duration.class, Durations::parse);
  }
}
