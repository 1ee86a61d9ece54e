package io.millrace.store;

import io.millrace.job.JobKey;
import io.millrace.scale.loop.Standing;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;
import org.jdbi.v3.core.statement.StatementContext;

/** The jobs that have been seen running, for looking at. It only reads. */
public final class Roster {
  private static final String JOBS =
      """
      SELECT id, cluster, name, standing, coalesce(
        (SELECT max(at) FROM sample WHERE sample.job = job.id AND at <= :latest),
        (SELECT max(at) FROM sample WHERE sample.job = job.id))
      FROM job WHERE EXISTS (SELECT 1 FROM sample WHERE sample.job = job.id)
      """;

  /**
   * One job.
   *
   * @param id its number in this store
   * @param seenAt the time of its newest sample
   */
  public record Entry(long id, JobKey key, Optional<Standing> standing, Instant seenAt) {}

  private final Store store;

  public Roster(Store store) {
    this.store = store;
  }

  /**
   * Samples after {@code latest} are passed over where a job has others. A clock that once jumped
   * ahead has left them, and they would hide all that was recorded since.
   */
  public List<Entry> all(Instant latest) {
    return store.use(it -> query(it, " ORDER BY id", latest).map(Roster::entry).list());
  }

  /** One of {@link #all}. */
  public Optional<Entry> find(long id, Instant latest) {
    return store.use(
        it -> query(it, " AND id = :id", latest).bind("id", id).map(Roster::entry).findOne());
  }

  private static Query query(Handle database, String ending, Instant latest) {
    return database.createQuery(JOBS + ending).bind("latest", latest.toEpochMilli());
  }

  private static Entry entry(ResultSet row, StatementContext context) throws SQLException {
    return new Entry(
        row.getLong(1),
        new JobKey(row.getString(2), row.getString(3)),
        Optional.ofNullable(row.getString(4)).map(it -> Bodies.fromText(it, Standing.class)),
        Instant.ofEpochMilli(row.getLong(5)));
  }
}
