package io.millrace.bench.autopilot;

import io.millrace.bench.autopilot.jobs.SteppedJob;
import io.millrace.workload.load.Rate;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * How the chain job fared under Millrace, live, on a load of any shape.
 *
 * @param start when the load began
 * @param store what Millrace recorded of it
 */
public record TracedRun(Instant start, List<Second> seconds, int rescales, Path store) {
  /** It is late by the delays that its records really had. */
  public record Second(int slots, boolean late) {}

  public static TracedRun of(Rate load, int length, Duration objective) throws Exception {
    Controller controller = new MillraceController(true, objective);
    Trial trial = new Trial("chain-traced", SteppedJob.CHAIN, controller, load, length);
    TrialResult result = trial.run();
    List<Second> seconds = new ArrayList<>();
    Duration delay = Duration.ZERO;
    for (int second = 0; second < length; second++) {
      // While nothing reaches the sink, the oldest record only gets older.
      delay = result.delay().inSecond(second).orElse(delay.plusSeconds(1));
      int slots = result.slotsAt(result.at(second).plusMillis(500));
      seconds.add(new Second(slots, delay.compareTo(objective) > 0));
    }
    Path store = Checkout.TRIALS.resolve(trial.name()).resolve(MillraceController.STORE);
    return new TracedRun(result.at(0), seconds, result.layouts().size() - 1, store);
  }
}
