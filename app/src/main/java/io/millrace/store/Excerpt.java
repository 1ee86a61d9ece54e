package io.millrace.store;

import io.millrace.scale.loop.Decision;
import io.millrace.scale.loop.Outcome;
import io.millrace.scale.loop.Sample;
import io.millrace.scale.loop.Stretch;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;
import org.jdbi.v3.core.statement.StatementContext;

/**
 * One job's history between two times, summed up by the database, so that the work does not grow
 * with the size of the job or of the store. It only reads. NaN is unknown.
 */
public final class Excerpt {
  private static final String IN_RANGE = " WHERE job = :job AND at >= :since AND at <= :until ";

  private static final String STEPS =
      "SELECT max(at), avg(arrivals_per_second), max(delay_millis), max(slots) FROM sample"
          + IN_RANGE
          + "GROUP BY at / :step ORDER BY 1";

  private static final String TOTALS =
      """
      SELECT sum(watched_millis), sum(rescales), sum(slot_hours), max(slots_for_peak),
        sum(late_share * watched_millis)
          / nullif(sum(CASE WHEN late_share IS NOT NULL THEN watched_millis END), 0),
        sum(CASE WHEN slot_hours > watched_millis / 3600000.0 * slots_for_peak
          THEN slot_hours - watched_millis / 3600000.0 * slots_for_peak END)
      FROM stretch WHERE job = :job AND at <= :until AND at >= :since - 7200000
        AND at + watched_millis >= :since
      """;

  /** The samples of one step of time: their mean load, and their highest delay and slots. */
  public record Step(Instant end, double arrivals, double delaySeconds, int slots) {}

  /**
   * The sums of the {@linkplain Stretch stretches} that reach into the range.
   *
   * @param slotsForPeak 0 when unknown
   * @param spareSlotHours beyond what each stretch needed for its own peak
   */
  public record Totals(
      Duration watched,
      int rescales,
      double slotHours,
      int slotsForPeak,
      double lateShare,
      double spareSlotHours) {}

  private final Store store;
  private final long job;
  private final Instant since;
  private final Instant until;

  public Excerpt(Store store, Roster.Entry job, Duration length, Instant until) {
    this.store = store;
    this.job = job.id();
    this.since = until.minus(length);
    this.until = until;
  }

  /** About so many steps at most, oldest first, over the part of the range that has samples. */
  public List<Step> steps(int most) {
    return store.use(
        it -> {
          long first =
              query(it, "SELECT min(at) FROM sample" + IN_RANGE)
                  .map((row, context) -> row.getLong(1))
                  .one();
          // A power of two stays the same as time passes, and so does each step's place.
          long step = 2 * Long.highestOneBit(Math.max(1, (until.toEpochMilli() - first) / most));
          return query(it, STEPS).bind("step", step).map(Excerpt::step).list();
        });
  }

  public Totals totals() {
    return store.use(it -> query(it, TOTALS).map(Excerpt::sums).one());
  }

  /** The newest first. */
  public List<Sample> samples(int most) {
    return store.use(
        it ->
            newest(it, "sample", most)
                .mapTo(byte[].class)
                .map(body -> Bodies.fromPacked(body, Sample.class))
                .list());
  }

  /** The newest first. */
  public List<Decision> decisions(int most) {
    return events("decision", Decision.class, most);
  }

  /** The newest first. */
  public List<Outcome> outcomes(int most) {
    return events("outcome", Outcome.class, most);
  }

  private <T> List<T> events(String table, Class<T> type, int most) {
    return store.use(
        it ->
            newest(it, table, most)
                .mapTo(String.class)
                .map(body -> Bodies.fromText(body, type))
                .list());
  }

  private Query newest(Handle database, String table, int most) {
    return query(database, "SELECT body FROM " + table + IN_RANGE + "ORDER BY at DESC LIMIT :most")
        .bind("most", most);
  }

  private Query query(Handle database, String sql) {
    return database
        .createQuery(sql)
        .bind("job", job)
        .bind("since", since.toEpochMilli())
        .bind("until", until.toEpochMilli());
  }

  private static Step step(ResultSet row, StatementContext context) throws SQLException {
    return new Step(
        Instant.ofEpochMilli(row.getLong(1)), figure(row, 2), figure(row, 3) / 1000, row.getInt(4));
  }

  private static Totals sums(ResultSet row, StatementContext context) throws SQLException {
    return new Totals(
        Duration.ofMillis(row.getLong(1)),
        row.getInt(2),
        row.getDouble(3),
        row.getInt(4),
        figure(row, 5),
        row.getDouble(6));
  }

  private static double figure(ResultSet row, int column) throws SQLException {
    return row.getObject(column) == null ? Double.NaN : row.getDouble(column);
  }
}
