package io.millrace.bench.autopilot;

import io.millrace.bench.autopilot.jobs.SteppedJob;
import io.millrace.workload.load.Rate;
import java.nio.file.Path;
import java.time.Duration;

/**
 * What the chain job cost under Millrace, live, on a load of any shape.
 *
 * @param lateShare of the seconds, by the delays that its records really had
 * @param store what Millrace recorded of it
 */
public record TracedRun(double slotHours, double lateShare, int rescales, Path store) {
  public static TracedRun of(Rate load, int seconds, Duration objective) throws Exception {
    Trial trial =
        new Trial(
            "chain-traced",
            SteppedJob.CHAIN,
            new MillraceController(true, objective),
            load,
            seconds);
    TrialResult result = trial.run();
    double slotSeconds = 0;
    int late = 0;
    Duration delay = Duration.ZERO;
    for (int second = 0; second < seconds; second++) {
      slotSeconds += result.slotsAt(result.at(second).plusMillis(500));
      // While nothing reaches the sink, the oldest record only gets older.
      delay = result.delay().inSecond(second).orElse(delay.plusSeconds(1));
      late += delay.compareTo(objective) > 0 ? 1 : 0;
    }
    return new TracedRun(
        slotSeconds / 3600,
        (double) late / seconds,
        result.layouts().size() - 1,
        Checkout.TRIALS.resolve(trial.name()).resolve(MillraceController.STORE));
  }
}
