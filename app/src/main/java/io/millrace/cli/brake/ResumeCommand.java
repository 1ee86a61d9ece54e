package io.millrace.cli.brake;

import io.millrace.cli.options.Settings;
import io.millrace.store.Store;
import io.millrace.watch.Brakes;
import java.util.Optional;
import picocli.CommandLine.Command;

@Command(name = "resume", description = "Release the brake of 'pause' or 'restore'.")
public final class ResumeCommand extends BrakeCommand {
  @Override
  Optional<String> operate(Brakes brakes, Store store, Settings settings) {
    brakes.resume();
    return Optional.empty();
  }
}
