package io.millrace.cli.brake;

import io.millrace.cli.options.Settings;
import io.millrace.store.Control;
import io.millrace.store.Store;
import io.millrace.watch.Brakes;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "pause", description = "Stop all rescaling, of every job or some, until 'resume'.")
public final class PauseCommand extends BrakeCommand {
  @Mixin private WaitOption patience = new WaitOption();

  @Override
  Optional<String> operate(Brakes brakes, Store store, Settings settings) {
    brakes.pause(patience.time);
    return names(brakes.jobs().stream().filter(Control::rescaling))
        .map(
            jobs ->
                "No rescale will begin, but Flink may still carry out one that was asked for"
                    + " earlier: "
                    + jobs
                    + ". See the job in Flink's UI.");
  }
}
