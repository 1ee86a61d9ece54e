package io.millrace.cli.console;

import static java.util.Objects.requireNonNull;

import io.millrace.error.BadInput;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.Spec;

/** A command that writes where its command line says. */
public abstract class Subcommand implements Runnable {
  @Spec private CommandSpec spec = CommandSpec.create();

  /** Whether the form for tables is meant. The options of the other form are then refused. */
  protected final boolean isOnTable() {
    ParseResult parsed = spec.commandLine().getParseResult();
    boolean table = parsed.hasMatchedOption("--table");
    for (OptionSpec option : requireNonNull(spec.mixins().get("job")).options()) {
      if (table && parsed.hasMatchedOption(option.longestName())) {
        throw new BadInput(
            option.longestName() + " is for a recorded job; leave it or --table out.");
      }
    }
    return table;
  }

  protected final Terminal terminal() {
    return new Terminal(spec.commandLine());
  }
}
