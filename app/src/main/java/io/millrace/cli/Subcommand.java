package io.millrace.cli;

import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command that writes where its command line says. */
abstract class Subcommand implements Runnable {
  @Spec private CommandSpec spec = CommandSpec.create();

  final Terminal terminal(boolean json) {
    return new Terminal(spec.commandLine(), json);
  }
}
