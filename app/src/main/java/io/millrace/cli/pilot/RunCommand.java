package io.millrace.cli.pilot;

import io.millrace.cli.console.Subcommand;
import io.millrace.error.BadInput;
import io.millrace.flink.embedded.Program;
import io.millrace.workload.Workloads;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "run", description = "Run a job on embedded Flink, under the autopilot.")
public final class RunCommand extends Subcommand {
  private static final int MOST_SLOTS = 512;

  @Parameters(
      index = "0",
      paramLabel = "JOB.jar|WORKLOAD",
      description = "A Flink job's jar, or the name of a built-in workload.")
  private String job = "";

  @Parameters(
      index = "1..*",
      paramLabel = "ARGUMENT",
      description = "The job's own arguments, after --.")
  private List<String> arguments = new ArrayList<>();

  @Option(
      names = "--class",
      paramLabel = "CLASS",
      description = "The job's main class, if the jar's manifest names none.")
  private @Nullable String mainClass;

  @Option(
      names = "--slots",
      paramLabel = "N",
      description = "The slots of the embedded cluster (default: ${DEFAULT-VALUE}).")
  private int slots = EmbeddedRun.DEFAULT_SLOTS;

  @Option(names = "-D", paramLabel = "KEY=VALUE", description = "A Flink setting. May be repeated.")
  private Map<String, String> settings = new LinkedHashMap<>();

  @Option(
      names = "--state-dir",
      paramLabel = "DIR",
      description = "Where checkpoints and savepoints are kept (default: ${DEFAULT-VALUE}).")
  private Path stateFolder = Path.of("millrace-state");

  @Option(names = "--resume", description = "Go on from the newest savepoint or checkpoint.")
  private boolean resume;

  @Mixin private TraceRate trace = new TraceRate();
  @Mixin private PilotOptions options = new PilotOptions();

  @Override
  public void run() {
    if (slots < 1 || slots > MOST_SLOTS) {
      throw new BadInput("--slots must be from 1 to " + MOST_SLOTS + ".");
    }
    List<String> resolved = trace.resolve(arguments, Workloads.descriptions().containsKey(job));
    Program program = Program.of(job, Optional.ofNullable(mainClass), resolved);
    new EmbeddedRun(program, slots, settings, stateFolder, resume, true)
        .run(options, new LiveSettings(options, true), terminal());
  }
}
