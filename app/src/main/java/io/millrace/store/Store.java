package io.millrace.store;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.millrace.error.BadInput;
import io.millrace.error.Failure;
import io.millrace.job.JobKey;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteOpenMode;

/**
 * The history of all jobs, in one SQLite file. Each write is a transaction in a write-ahead log, so
 * the store survives the death of the process and can be read by others while it is written.
 */
public final class Store implements AutoCloseable {
  private static final String SQLITE = "jdbc:sqlite:";
  private static final byte[] MAGIC = "SQLite format 3".getBytes(US_ASCII);
  private static final Duration WAIT_FOR_LOCK = Duration.ofSeconds(5);
  private static final Duration THIN_EVERY = Duration.ofMinutes(15);

  private final String name;
  private final Handle database;
  private Instant thinnedAt = Instant.MIN;

  private Store(String name, Handle database) {
    this.name = name;
    this.database = database;
  }

  /**
   * Opens the store in a file, or at a {@code jdbc:sqlite:} URL, and creates it if there is none.
   */
  public static Store open(String location) {
    return open(location, new SQLiteConfig(), Store::prepare);
  }

  /** Opens a store that must exist, and refuses every write. */
  public static Store openToRead(String location) {
    if (!location.startsWith("jdbc:") && !Files.exists(Path.of(location))) {
      throw new BadInput(
          "There is no store %s; record a job with 'watch', 'run' or 'demo', or give --store."
              .formatted(location));
    }
    // SQLite's read-only mode would leave the files of its write-ahead log behind.
    SQLiteConfig config = new SQLiteConfig();
    config.resetOpenMode(SQLiteOpenMode.CREATE);
    return open(location, config, Store::prepareToRead);
  }

  /** Whether a file is a SQLite database, such as a store. */
  public static boolean isDatabase(Path file) {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      return Arrays.equals(in.readNBytes(MAGIC.length), MAGIC);
    } catch (IOException e) {
      return false;
    }
  }

  private static Store open(
      String location, SQLiteConfig config, BiConsumer<Handle, String> prepare) {
    if (location.isBlank() || (location.startsWith("jdbc:") && !location.startsWith(SQLITE))) {
      throw new BadInput("The store must be SQLite; give --store a file or a jdbc:sqlite: URL.");
    }
    String url =
        location.startsWith(SQLITE)
            ? location
            : SQLITE + Path.of(location).toAbsolutePath().toUri();
    config.setBusyTimeout((int) WAIT_FOR_LOCK.toMillis());
    config.setTransactionMode(SQLiteConfig.TransactionMode.IMMEDIATE);
    try {
      Handle database = Jdbi.create(url, config.toProperties()).open();
      try {
        prepare.accept(database, location);
      } catch (RuntimeException e) {
        database.close();
        throw e;
      }
      return new Store(location, database);
    } catch (JdbiException e) {
      String cause = Failure.rootOf(e).replaceAll(".*\\((.*)\\)$", "$1");
      throw new BadInput(
          "%s cannot be used as a store (%s); give another --store.".formatted(location, cause), e);
    }
  }

  private static void prepare(Handle database, String name) {
    int version = Migrations.versionOf(database, name);
    database.createQuery("PRAGMA journal_mode = WAL").mapTo(String.class).one();
    database.execute("PRAGMA synchronous = NORMAL");
    if (version < Migrations.VERSION) {
      Migrations.apply(database, name);
    }
  }

  private static void prepareToRead(Handle database, String name) {
    database.execute("PRAGMA query_only = ON");
    if (Migrations.versionOf(database, name) < Migrations.VERSION) {
      throw new BadInput(
          name + " holds no job that can be read; record one with 'watch' or 'run'.");
    }
  }

  public List<JobKey> jobs() {
    return use(
        it ->
            it.createQuery("SELECT cluster, name FROM job ORDER BY id")
                .map((row, context) -> new JobKey(row.getString(1), row.getString(2)))
                .list());
  }

  /** A job's history, which is empty if the store has not met the job before. */
  public History history(JobKey job) {
    return new History(this, job);
  }

  @Override
  public synchronized void close() {
    database.close();
  }

  /** Thins the history of every job, also of those that are gone, unless that was done lately. */
  synchronized void thinIfDue(Instant now) {
    if (thinnedAt.plus(THIN_EVERY).isBefore(now)) {
      thinnedAt = now;
      for (long job : use(it -> it.createQuery("SELECT id FROM job").mapTo(long.class).list())) {
        use(it -> Thinning.thin(it, job, now));
      }
    }
  }

  synchronized <T> T use(Function<Handle, T> work) {
    try {
      return work.apply(database);
    } catch (JdbiException | UncheckedIOException e) {
      throw new Failure("The store %s failed: %s.".formatted(name, Failure.rootOf(e)), e);
    }
  }
}
