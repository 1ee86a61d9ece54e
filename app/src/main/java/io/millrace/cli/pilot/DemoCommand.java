package io.millrace.cli.pilot;

import io.millrace.cli.console.Subcommand;
import io.millrace.cli.console.Terminal;
import io.millrace.flink.embedded.Program;
import io.millrace.job.Units;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.util.FileUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "demo",
    description = "See the autopilot follow a load that rises and falls, in two minutes.")
public final class DemoCommand extends Subcommand {
  @Mixin private PilotOptions options = new PilotOptions();

  /**
   * The demo plays a day's traffic in two minutes, and its budget of rescales is scaled to match.
   */
  DemoCommand() {
    options.job.preset(Duration.ofSeconds(2), 5000);
    options.limit = Duration.ofMinutes(2);
  }

  @Override
  public void run() {
    Terminal terminal = terminal();
    LiveSettings live = new LiveSettings(options, true);
    Program program = Program.of("demo", Optional.empty(), List.of());
    terminal.progress(
        "The load of this job rises more than fourfold and falls again. The objective is %s."
            .formatted(Units.words(live.usualGoal().bound())));
    try {
      Path scratch = Files.createTempDirectory("millrace-demo");
      try {
        new EmbeddedRun(program, EmbeddedRun.DEFAULT_SLOTS, Map.of(), scratch, false, false)
            .run(options, live, terminal);
      } finally {
        FileUtils.deleteDirectoryQuietly(scratch.toFile());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
