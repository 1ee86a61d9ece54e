package io.millrace.bench.commands;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import io.millrace.job.JobKey;
import io.millrace.job.Parallelism;
import io.millrace.scale.Goal;
import io.millrace.scale.guard.SlotPool;
import io.millrace.scale.loop.Engine;
import io.millrace.scale.loop.Mode;
import io.millrace.scale.loop.Observation;
import io.millrace.scale.loop.Orders;
import io.millrace.scale.loop.Pilot;
import io.millrace.scale.policy.Policies;
import io.millrace.store.Store;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;

/**
 * The stores that are measured. The real pilot records one job, in made-up time, through the real
 * store and its thinning. The other jobs are copies, with their rows interleaved by time.
 */
final class Stores {
  static final Duration OBJECTIVE = Duration.ofSeconds(30);

  private static final String CLUSTER = "http://flink:8081";

  /** Each table of a job's rows, with its columns after the job's. */
  private static final Map<String, String> ROWS =
      Map.of(
          "sample", "at, slots, arrivals_per_second, delay_millis, body",
          "stretch", "at, watched_millis, rescales, slot_hours, late_share, slots_for_peak",
          "decision", "at, body",
          "outcome", "at, body",
          "notice", "at, body");

  private final Path folder;

  /** Those that the folder already has are used as they are. */
  Stores(Path folder) {
    this.folder = folder;
  }

  Path small() throws IOException {
    return made("small.db", 1, Duration.ofHours(1));
  }

  Path large() throws IOException {
    return made("large.db", SyntheticJob.JOBS, Duration.ofDays(30));
  }

  /** Moves the jobs of a store into these clusters, one after the other. */
  static void rehome(Path store, List<URI> clusters) {
    try (Handle database = open(store)) {
      for (int job = 0; job < SyntheticJob.JOBS; job++) {
        String cluster = clusters.get(job % clusters.size()).toString();
        database.execute(
            "UPDATE job SET cluster = ? WHERE name = ?", cluster, SyntheticJob.name(job));
      }
    }
  }

  static Handle open(Path store) {
    return Jdbi.open("jdbc:sqlite:" + store);
  }

  private Path made(String name, int jobs, Duration length) throws IOException {
    Path file = folder.resolve(name);
    if (!Files.exists(file)) {
      System.err.println("Recording " + file);
      Path partial = Files.createTempFile(folder, name, ".partial");
      record(partial, length);
      multiply(partial, jobs);
      Files.move(partial, file, REPLACE_EXISTING);
    }
    return file;
  }

  /** It is rescaled until its last hours, so that it ends in a run that can be diagnosed. */
  private static void record(Path file, Duration length) {
    Instant end = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    Recorded job = new Recorded(end.minus(length));
    Orders orders =
        new Orders(
            Goal.KEEP_UP.within(OBJECTIVE),
            Policies.named(Policies.DEFAULT).orElseThrow(),
            Mode.APPLY,
            List.of(),
            List.of(),
            Optional.empty(),
            new SlotPool());
    try (Store store = Store.open(file.toString())) {
      Pilot pilot =
          new Pilot(job, store.history(new JobKey(CLUSTER, SyntheticJob.name(0))), orders);
      while (job.now.isBefore(end)) {
        Duration left = Duration.between(job.now, end);
        pilot.obey(left.toHours() < 2 ? orders.advising() : orders);
        pilot.step();
        job.now = job.now.plus(step(left));
      }
      pilot.suspend();
    }
  }

  /** Polls that thinning would leave nothing of by the end are not made. */
  private static Duration step(Duration age) {
    if (age.compareTo(Duration.ofDays(2)) > 0) {
      return Duration.ofMinutes(10);
    }
    return age.compareTo(Duration.ofHours(1)) > 0 ? Duration.ofMinutes(1) : SyntheticJob.REFRESH;
  }

  private static void multiply(Path file, int jobs) {
    try (Handle database = open(file)) {
      database.createQuery("PRAGMA journal_mode = OFF").mapTo(String.class).one();
      database.execute("PRAGMA synchronous = OFF");
      database.execute("PRAGMA cache_size = -200000");
      for (int job = 1; job < jobs; job++) {
        database.execute(
            "INSERT INTO job (cluster, name, memory, standing)"
                + " SELECT cluster, ?, memory, standing FROM job WHERE id = 1",
            SyntheticJob.name(job));
      }
      ROWS.forEach(
          (table, columns) -> {
            database.execute("CREATE TEMP TABLE original AS SELECT * FROM " + table);
            database.execute("DELETE FROM " + table);
            database.execute(
                "INSERT INTO %s SELECT job.id, %s FROM original CROSS JOIN job"
                    .formatted(table, columns));
            database.execute("DROP TABLE original");
          });
      database.createQuery("PRAGMA journal_mode = WAL").mapTo(String.class).one();
    }
  }

  private static final class Recorded implements Engine {
    private Instant now;
    private SyntheticJob run;

    Recorded(Instant start) {
      now = start;
      run = SyntheticJob.asSubmitted(0, start.minus(Duration.ofDays(1)));
    }

    @Override
    public Observation observe() {
      return new Observation.Running(run.at(now));
    }

    @Override
    public void rescale(Parallelism parallelism) {
      run = new SyntheticJob(run.number(), now, parallelism);
    }
  }
}
