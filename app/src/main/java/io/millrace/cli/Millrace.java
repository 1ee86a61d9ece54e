package io.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.cli.brake.PauseCommand;
import io.millrace.cli.brake.RestoreCommand;
import io.millrace.cli.brake.ResumeCommand;
import io.millrace.cli.check.CheckCommand;
import io.millrace.cli.compress.TrainCompressionCommand;
import io.millrace.cli.console.Stop;
import io.millrace.cli.console.Terminal;
import io.millrace.cli.dashboard.ReportCommand;
import io.millrace.cli.dashboard.ServeCommand;
import io.millrace.cli.diagnose.DiagnoseCommand;
import io.millrace.cli.options.Parser;
import io.millrace.cli.pilot.DemoCommand;
import io.millrace.cli.pilot.RunCommand;
import io.millrace.cli.pilot.WatchCommand;
import io.millrace.cli.predict.EvaluateCommand;
import io.millrace.cli.predict.ExportCommand;
import io.millrace.cli.predict.PlanCommand;
import io.millrace.cli.predict.PredictCommand;
import io.millrace.cli.replay.ReplayCommand;
import io.millrace.error.BadInput;
import io.millrace.error.Failure;
import io.millrace.error.Secrets;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code millrace} command. Exit status: 0 done, 1 failed, 2 bad arguments or input. */
@Command(
    name = "millrace",
    description = "Keeps Apache Flink jobs inside a latency objective on the fewest slots.",
    mixinStandardHelpOptions = true,
    versionProvider = Millrace.Version.class,
    scope = ScopeType.INHERIT,
    sortOptions = false,
    usageHelpAutoWidth = true,
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      DemoCommand.class,
      RunCommand.class,
      WatchCommand.class,
      CheckCommand.class,
      PauseCommand.class,
      ResumeCommand.class,
      RestoreCommand.class,
      PredictCommand.class,
      PlanCommand.class,
      DiagnoseCommand.class,
      EvaluateCommand.class,
      ReplayCommand.class,
      ServeCommand.class,
      ReportCommand.class,
      TrainCompressionCommand.class,
      ExportCommand.class
    })
public final class Millrace {
  @Option(
      names = "--verbose",
      scope = ScopeType.INHERIT,
      description = "Show the stack trace of an error.")
  private boolean verbose;

  private Millrace() {}

  public static void main(String[] args) throws ReflectiveOperationException {
    Stop.listenForSignals();
    CommandLine command = commandLine().setOut(new PrintWriter(System.out, true, UTF_8));
    if (List.of(args).contains("--json")) {
      // A job's print() sink must not end up in the JSON document.
      System.setOut(System.err);
    }
    System.exit(command.execute(args));
  }

  /** The command, for running it within another program. */
  public static CommandLine commandLine() {
    Millrace millrace = new Millrace();
    return Parser.of(millrace)
        .setParameterExceptionHandler((error, args) -> refuse(error))
        .setExecutionExceptionHandler((error, command, parsed) -> millrace.fail(error, command));
  }

  private static int refuse(ParameterException error) {
    CommandLine command = error.getCommandLine();
    String remedy = "see '" + command.getCommandSpec().qualifiedName() + " --help'.";
    if (error instanceof UnmatchedArgumentException unmatched
        && !unmatched.getSuggestions().isEmpty()) {
      remedy = "did you mean '" + unmatched.getSuggestions().get(0) + "'?";
    }
    command.getErr().println(Terminal.safe(Failure.lineOf(error) + "; " + remedy));
    return ExitCode.USAGE;
  }

  private int fail(Exception error, CommandLine command) {
    boolean expected = error instanceof BadInput || error instanceof Failure;
    String sentence =
        expected
            ? String.valueOf(error.getMessage())
            : "Millrace failed unexpectedly: " + Failure.rootOf(error) + "; --verbose shows where.";
    command.getErr().println(Terminal.safe(Secrets.masked(sentence)));
    if (verbose) {
      StringWriter trace = new StringWriter();
      error.printStackTrace(new PrintWriter(trace));
      command.getErr().println(Secrets.masked(trace.toString()));
    }
    return error instanceof BadInput ? ExitCode.USAGE : ExitCode.SOFTWARE;
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"millrace " + Millrace.class.getPackage().getImplementationVersion()};
    }
  }
}
