package io.millrace.store;

import io.millrace.job.JobKey;
import io.millrace.scale.loop.Standing;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.statement.StatementContext;

/** The jobs that have been seen running, for looking at. It only reads. */
public final class Roster {
  private static final String JOBS =
      """
      SELECT id, cluster, name, standing, (SELECT max(at) FROM sample WHERE sample.job = job.id)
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

  public List<Entry> all() {
    return store.use(it -> it.createQuery(JOBS + " ORDER BY id").map(Roster::entry).list());
  }

  public Optional<Entry> find(long id) {
    return store.use(
        it -> it.createQuery(JOBS + " AND id = ?").bind(0, id).map(Roster::entry).findOne());
  }

  private static Entry entry(ResultSet row, StatementContext context) throws SQLException {
    return new Entry(
        row.getLong(1),
        new JobKey(row.getString(2), row.getString(3)),
        Optional.ofNullable(row.getString(4)).map(it -> Bodies.fromText(it, Standing.class)),
        Instant.ofEpochMilli(row.getLong(5)));
  }
}
