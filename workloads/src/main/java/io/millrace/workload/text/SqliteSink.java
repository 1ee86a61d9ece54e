package io.millrace.workload.text;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.api.common.operators.ProcessingTimeService;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.sqlite.SQLiteConfig;

/**
 * Writes results into a table of a SQLite file on the TaskManager. A row replaces the one with its
 * id, and all rows are on disk before a checkpoint completes, so a replay leaves the same table.
 *
 * @param id the first column, with its type
 * @param value the second column, with its type
 */
public record SqliteSink(String file, String table, String id, String value)
    implements Sink<Result> {
  private static final long COMMIT_AFTER_MILLIS = 1000;
  private static final int LARGEST_BATCH = 20_000;
  private static final int WAIT_FOR_LOCK_MILLIS = 60_000;

  @Override
  public SinkWriter<Result> createWriter(WriterInitContext context) throws IOException {
    SQLiteConfig config = new SQLiteConfig();
    config.setBusyTimeout(WAIT_FOR_LOCK_MILLIS);
    String create = "CREATE TABLE IF NOT EXISTS \"%s\" (%s PRIMARY KEY, %s)";
    try {
      Connection database =
          config.createConnection("jdbc:sqlite:" + Path.of(file).toAbsolutePath().toUri());
      Writer writer = new Writer(database, context.getProcessingTimeService());
      try {
        writer.transaction(statement -> statement.execute(create.formatted(table, id, value)));
      } catch (SQLException e) {
        writer.close();
        throw e;
      }
      return writer;
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  private IOException failure(SQLException cause) {
    return new IOException(
        "%s cannot be written (%s); give another --out.".formatted(file, cause.getMessage()));
  }

  private interface Change {
    void apply(Statement statement) throws SQLException;
  }

  private final class Writer implements SinkWriter<Result> {
    private final Connection database;
    private final ProcessingTimeService timers;
    private final Map<String, String> batch = new HashMap<>();

    Writer(Connection database, ProcessingTimeService timers) {
      this.database = database;
      this.timers = timers;
    }

    @Override
    public void write(Result result, Context context) throws IOException {
      if (batch.isEmpty()) {
        long due = timers.getCurrentProcessingTime() + COMMIT_AFTER_MILLIS;
        var unused = timers.registerTimer(due, time -> flush(false));
      }
      batch.put(result.id(), result.value());
      if (batch.size() >= LARGEST_BATCH) {
        flush(false);
      }
    }

    @Override
    public void flush(boolean endOfInput) throws IOException {
      if (batch.isEmpty()) {
        return;
      }
      try {
        transaction(statement -> insertBatch());
      } catch (SQLException e) {
        throw failure(e);
      }
      batch.clear();
    }

    @Override
    public void close() throws SQLException {
      database.close();
    }

    /** Takes the write lock at once, which makes the other subtasks wait rather than fail. */
    private void transaction(Change change) throws SQLException {
      try (Statement statement = database.createStatement()) {
        statement.execute("BEGIN IMMEDIATE");
        change.apply(statement);
        statement.execute("COMMIT");
      }
    }

    private void insertBatch() throws SQLException {
      try (PreparedStatement insert =
          database.prepareStatement("REPLACE INTO \"" + table + "\" VALUES (?, ?)")) {
        for (Map.Entry<String, String> row : batch.entrySet()) {
          insert.setString(1, row.getKey());
          insert.setString(2, row.getValue());
          insert.addBatch();
        }
        insert.executeBatch();
      }
    }
  }
}
