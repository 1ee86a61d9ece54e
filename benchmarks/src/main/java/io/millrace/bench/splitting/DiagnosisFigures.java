package io.millrace.bench.splitting;

import com.fasterxml.jackson.databind.JsonNode;
import io.millrace.bench.figure.Figure;
import io.millrace.bench.figure.Target;
import io.millrace.job.JobKey;
import io.millrace.store.Store;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;

/** How long {@code diagnose} takes on a store with 30 days of 100 jobs of 20 operators. */
final class DiagnosisFigures {
  private static final int JOBS = 100;

  /** Copies each job's oldest sample further back, so many times, so far apart. */
  private static final String LENGTHEN =
      """
      WITH RECURSIVE steps (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM steps WHERE n < ?)
      INSERT INTO sample
      SELECT job, at - n * ?, slots, arrivals_per_second, delay_millis, body
      FROM steps, (SELECT *, min(at) FROM sample GROUP BY job)
      """;

  private DiagnosisFigures() {}

  static List<Figure> measure() throws Exception {
    try (Scratch scratch = new Scratch()) {
      try (Store store = Store.open(scratch.store().toString())) {
        for (int job = 0; job < JOBS; job++) {
          new MadeUpJob(20, 8, job).recordIn(store.history(new JobKey("made-up", "job" + job)));
        }
      }
      // As the store thins them: all of the last hour, then one a minute, then one in ten minutes.
      lengthen(scratch.store(), Duration.ofHours(1), MadeUpJob.STEP);
      lengthen(scratch.store(), Duration.ofHours(47), Duration.ofMinutes(1));
      lengthen(scratch.store(), Duration.ofDays(28), Duration.ofMinutes(10));

      Scratch.Answer all = scratch.time("diagnose");
      if (all.json().findValues("healthy").stream().filter(JsonNode::isBoolean).count() != JOBS) {
        throw new IllegalStateException("Not every job was diagnosed.");
      }
      return List.of(
          new Figure(
              "Store of 30 days of 100 jobs, MB",
              (double) Files.size(scratch.store()) / 1e6,
              Target.NONE),
          new Figure(
              "diagnose of one job, s",
              scratch.time("diagnose", "--job", "job7").seconds(),
              Target.atMost(2)),
          new Figure("diagnose of all, s", all.seconds(), Target.atMost(2)));
    }
  }

  private static void lengthen(Path store, Duration span, Duration step) throws SQLException {
    try (Connection database =
            DriverManager.getConnection(
                "jdbc:sqlite:" + store + "?journal_mode=OFF&synchronous=OFF");
        PreparedStatement copy = database.prepareStatement(LENGTHEN)) {
      copy.setLong(1, span.dividedBy(step));
      copy.setLong(2, step.toMillis());
      copy.execute();
    }
  }
}
