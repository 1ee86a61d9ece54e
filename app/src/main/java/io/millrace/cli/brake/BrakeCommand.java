package io.millrace.cli.brake;

import static java.util.stream.Collectors.joining;

import io.millrace.cli.console.Subcommand;
import io.millrace.cli.console.Terminal;
import io.millrace.cli.options.ConfigOptions;
import io.millrace.cli.options.JobsOption;
import io.millrace.cli.options.JsonOption;
import io.millrace.cli.options.Settings;
import io.millrace.error.BadInput;
import io.millrace.error.Failure;
import io.millrace.store.Control;
import io.millrace.store.Store;
import io.millrace.watch.Brakes;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Mixin;

/** A command that sets the brakes of a store's jobs, and then lists how each stands. */
abstract class BrakeCommand extends Subcommand {
  @Mixin private JobsOption jobs = new JobsOption();
  @Mixin private ConfigOptions config = new ConfigOptions();
  @Mixin private JsonOption json = new JsonOption();

  record Report(List<Job> jobs) {}

  record Job(String name, String cluster, String state, boolean rescaling) {}

  /** Returns a sentence if not all of it was done. */
  abstract Optional<String> operate(Brakes brakes, Store store, Settings settings);

  @Override
  public final void run() {
    Settings settings = settings();
    try (Store store = settings.openStore(Store.Purpose.CONTROL)) {
      Brakes brakes = new Brakes(store, jobs.selection());
      Optional<String> shortfall = operate(brakes, store, settings);
      List<Job> states =
          brakes.jobs().stream()
              .map(it -> new Job(it.job().name(), it.job().cluster(), it.state(), it.rescaling()))
              .toList();
      json.print(terminal(), new Report(states), BrakeCommand::text);
      if (brakes.jobs().stream().allMatch(it -> it.holder().isEmpty())) {
        terminal()
            .progress(
                "No Millrace is at work on these jobs of "
                    + store.name()
                    + "; if one runs, give its --store.");
      }
      if (shortfall.isPresent()) {
        throw new Failure(shortfall.get(), null);
      }
    }
  }

  private Settings settings() {
    try {
      return config.settings();
    } catch (BadInput e) {
      if (config.file().isEmpty()) {
        throw e;
      }
      throw new BadInput(
          Failure.lineOf(e) + ". To go on at once, give --store in place of --config.", e);
    }
  }

  /** The names of some jobs, unless there are none. */
  static Optional<String> names(Stream<Control> jobs) {
    return Optional.of(jobs.map(it -> it.job().name()).collect(joining(", ")))
        .filter(it -> !it.isEmpty());
  }

  private static String text(Report report) {
    return report.jobs().isEmpty()
        ? "The store knows no job yet; this holds for those to come."
        : report.jobs().stream()
            .map(it -> Terminal.safe("%-9s  %s@%s".formatted(it.state(), it.name(), it.cluster())))
            .collect(joining(System.lineSeparator()));
  }
}
