package io.millrace.store;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteOpenMode;

/**
 * A SQLite file. Each write is a transaction in a write-ahead log, so the store survives the death
 * of the process and can be read by others while it is written.
 *
 * @param name a path or a {@code jdbc:sqlite:} URL
 */
record Sqlite(String name) implements Database {
  static final String PREFIX = "jdbc:sqlite:";

  @Override
  public boolean mayExist() {
    return name.startsWith(PREFIX) || Files.exists(Path.of(name));
  }

  @Override
  public Handle connect(boolean toWrite) {
    SQLiteConfig config = new SQLiteConfig();
    config.setBusyTimeout((int) WAIT_FOR_LOCK.toMillis());
    config.setTransactionMode(SQLiteConfig.TransactionMode.IMMEDIATE);
    config.setSynchronous(SQLiteConfig.SynchronousMode.NORMAL);
    if (!toWrite) {
      // SQLite's read-only mode would leave the files of its write-ahead log behind.
      config.resetOpenMode(SQLiteOpenMode.CREATE);
    }
    String url = name.startsWith(PREFIX) ? name : PREFIX + Path.of(name).toAbsolutePath().toUri();
    Handle database = Jdbi.create(url, config.toProperties()).open();
    database.execute("PRAGMA query_only = " + !toWrite);
    return database;
  }

  @Override
  public void prepareToWrite(Handle database) {
    database.createQuery("PRAGMA journal_mode = WAL").mapTo(String.class).one();
  }

  @Override
  public List<String> tables(Handle database) {
    return database.createQuery("SELECT name FROM sqlite_master").mapTo(String.class).list();
  }

  @Override
  public void lockFormat(Handle transaction) {
    // Every transaction has the whole file to itself.
  }

  @Override
  public Map<String, String> types() {
    return Map.of("serial", "INTEGER", "bytes", "BLOB");
  }
}
