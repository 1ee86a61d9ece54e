package io.millrace.store;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jdbi.v3.core.Handle;

/**
 * Keeps the store bounded. Snapshots hold running totals, so any two that are left still give the
 * exact rates between them, and thinning is only deleting.
 */
final class Thinning {
  /** Samples older than {@code age} are kept one to a {@code step}. */
  private record Tier(Duration age, Duration step) {}

  private static final List<Tier> TIERS =
      List.of(
          new Tier(Duration.ofHours(1), Duration.ofMinutes(1)),
          new Tier(Duration.ofDays(2), Duration.ofMinutes(10)),
          new Tier(Duration.ofDays(35), Duration.ofHours(1)));

  private static final Duration SAMPLES_KEPT = Duration.ofDays(100);
  private static final Duration EVENTS_KEPT = Duration.ofDays(400);

  private static final String THIN =
      """
      DELETE FROM sample WHERE job = :job AND at < :before AND at NOT IN (
        SELECT min(at) FROM sample WHERE job = :job AND at < :before GROUP BY at / :step)
      """;

  private Thinning() {}

  /** Returns how many rows went. */
  static int thin(Handle database, long job, Instant now) {
    int deleted = expire(database, "sample", job, now.minus(SAMPLES_KEPT));
    for (Tier tier : TIERS) {
      deleted +=
          database
              .createUpdate(THIN)
              .bind("job", job)
              .bind("before", now.minus(tier.age()).toEpochMilli())
              .bind("step", tier.step().toMillis())
              .execute();
    }
    for (String table : List.of("decision", "outcome", "notice", "stretch")) {
      deleted += expire(database, table, job, now.minus(EVENTS_KEPT));
    }
    return deleted;
  }

  private static int expire(Handle database, String table, long job, Instant before) {
    return database.execute(
        "DELETE FROM " + table + " WHERE job = ? AND at < ?", job, before.toEpochMilli());
  }
}
