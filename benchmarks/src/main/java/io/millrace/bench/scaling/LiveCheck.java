package io.millrace.bench.scaling;

import io.millrace.bench.autopilot.TracedRun;
import io.millrace.bench.autopilot.TracedRun.Second;
import io.millrace.bench.figure.Figure;
import io.millrace.bench.figure.Target;
import io.millrace.job.Trace;
import io.millrace.replay.Change;
import io.millrace.replay.Course;
import io.millrace.replay.RecordedJob;
import io.millrace.replay.Replay;
import io.millrace.scale.Goal;
import io.millrace.scale.policy.Policies;
import io.millrace.store.History;
import io.millrace.store.Store;
import io.millrace.workload.load.Schedule;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Holds the simulator against Flink: a day of the taxi trace, compressed, live and then replayed.
 */
final class LiveCheck {
  private static final int SECONDS = 150;
  private static final double PEAK = 2000;
  private static final Duration OBJECTIVE = Duration.ofSeconds(3);

  /** The day begins in its trough, which the job's first parallelism fits. */
  private static final Duration FIRST_HOUR = Duration.ofHours(3);

  private static final Target TENTH =
      new Target("within 10%", (ours, live) -> 0.1 * ours - Math.abs(ours - live));
  private static final Target TWO_POINTS =
      new Target("within 2", (ours, live) -> 2 - Math.abs(ours - live));

  private LiveCheck() {}

  static List<Figure> measure(Path data) throws Exception {
    Trace day = Span.TAXI.load(data).span(FIRST_HOUR, Duration.ofDays(1));
    double scale = PEAK / day.peak().perSecond();
    double[] rates =
        IntStream.rangeClosed(0, SECONDS)
            .mapToDouble(i -> scale * day.rateAt(86_400.0 * i / SECONDS))
            .toArray();
    Schedule schedule =
        new Schedule(
            IntStream.rangeClosed(0, SECONDS)
                .mapToObj(i -> new Schedule.Point(Duration.ofSeconds(i), rates[i]))
                .toList());
    System.err.printf("Running a compressed day on Flink for %d s.%n", SECONDS);
    TracedRun live = TracedRun.of(schedule, SECONDS, OBJECTIVE);
    Course replayed = replay(live.store(), Trace.every(Duration.ofSeconds(1), live.start(), rates));
    List<Second> seen =
        live.seconds().subList(SECONDS - (int) replayed.length().toSeconds(), SECONDS);
    double slotSeconds = seen.stream().mapToInt(Second::slots).sum();
    double late = 100.0 * (double) seen.stream().filter(Second::late).count() / seen.size();
    return List.of(
        new Figure(
            "live: slot-seconds, replayed",
            3600 * replayed.slotHours(),
            "flink",
            slotSeconds,
            TENTH),
        new Figure(
            "live: late, %, replayed", 100 * replayed.lateShare(), "flink", late, TWO_POINTS),
        new Figure(
            "live: rescales, replayed",
            replayed.rescales(),
            "flink",
            live.rescales(),
            Target.NONE));
  }

  /** Takes the job's model from the run, begins when Millrace first read it, and decides anew. */
  private static Course replay(Path file, Trace load) {
    try (Store store = Store.open(file.toString())) {
      History history = store.history(store.jobs().get(0));
      RecordedJob job =
          RecordedJob.of(history.samples(), history.recall().orElseThrow().learned()).orElseThrow();
      Change first = job.scheduleFrom(job.load().start()).get(0);
      Goal goal = Goal.KEEP_UP.within(OBJECTIVE);
      Duration unseen =
          Duration.between(load.start(), job.load().start()).truncatedTo(ChronoUnit.SECONDS);
      Trace seen = load.span(unseen.isNegative() ? Duration.ZERO : unseen, load.length());
      return new Replay(job.blueprint(Set.of()), seen, goal, Optional.of(first.parallelism()))
          .under(Policies.named(Policies.DEFAULT).orElseThrow());
    }
  }
}
