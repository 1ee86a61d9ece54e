package io.millrace.store;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.millrace.error.BadInput;
import io.millrace.error.Failure;
import io.millrace.job.JobKey;
import io.millrace.secret.Secret;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;

/** The history of all jobs and who controls each, in a SQLite file or in PostgreSQL. */
public final class Store implements AutoCloseable {
  private static final byte[] MAGIC = "SQLite format 3".getBytes(US_ASCII);
  private static final Duration THIN_EVERY = Duration.ofMinutes(15);

  private final String name;
  private final Link link;
  private Instant thinnedAt = Instant.MIN;

  /** What a store is opened for. */
  public enum Purpose {
    /** It is created if there is none. */
    RECORD,
    /** It must exist, and is written to. */
    CONTROL,
    /** It must exist, and refuses every write. */
    READ
  }

  private Store(String name, Link link) {
    this.name = name;
    this.link = link;
  }

  public static Store open(String location) {
    return open(location, Optional.empty(), Purpose.RECORD);
  }

  public static Store openToRead(String location) {
    return open(location, Optional.empty(), Purpose.READ);
  }

  /** Opens the store in a file, or at a {@code jdbc:sqlite:} or {@code jdbc:postgresql:} URL. */
  public static Store open(String location, Optional<Secret> password, Purpose purpose) {
    Database database = Database.at(location, password);
    if (purpose != Purpose.RECORD && !database.mayExist()) {
      throw new BadInput(
          "There is no store %s; record a job with 'watch', 'run' or 'demo', or give --store."
              .formatted(database.name()));
    }
    Link link = new Link(() -> database.connect(purpose != Purpose.READ));
    try {
      return link.use(it -> prepared(new Store(database.name(), link), it, database, purpose));
    } catch (JdbiException e) {
      link.close();
      String cause = Failure.rootOf(e).replaceAll("^\\[SQLITE.*\\((.*)\\)$", "$1");
      throw new BadInput(
          "%s cannot be used as a store (%s); check --store.".formatted(database.name(), cause), e);
    } catch (RuntimeException e) {
      link.close();
      throw e;
    }
  }

  /** False where it is known without connecting that there is no store. */
  public static boolean mayExist(String location) {
    return Database.at(location, Optional.empty()).mayExist();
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

  private static Store prepared(Store store, Handle handle, Database database, Purpose purpose) {
    boolean current = Migrations.versionOf(handle, database) == Migrations.VERSION;
    if (purpose == Purpose.RECORD) {
      database.prepareToWrite(handle);
      if (!current) {
        Migrations.apply(handle, database);
      }
    } else if (!current) {
      throw new BadInput(
          store.name + " holds no job that can be read; record one with 'watch' or 'run'.");
    }
    return store;
  }

  /** Where the store is, without any secret. */
  public String name() {
    return name;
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
    return new History(this, job, transaction -> {});
  }

  public Controls controls() {
    return new Controls(this);
  }

  @Override
  public void close() {
    link.close();
  }

  /** Thins the history of every job, also of those that are gone, unless that was done lately. */
  void thinIfDue(Instant now) {
    if (isThinningDue(now)) {
      for (long job : use(it -> it.createQuery("SELECT id FROM job").mapTo(long.class).list())) {
        use(it -> Thinning.thin(it, job, now));
      }
    }
  }

  private synchronized boolean isThinningDue(Instant now) {
    boolean due = thinnedAt.plus(THIN_EVERY).isBefore(now);
    thinnedAt = due ? now : thinnedAt;
    return due;
  }

  /** The work must be safe to do twice, as it is repeated if the connection drops. */
  <T> T use(Function<Handle, T> work) {
    try {
      return link.use(work);
    } catch (JdbiException | UncheckedIOException e) {
      throw new Failure("The store %s failed: %s.".formatted(name, Failure.rootOf(e)), e);
    }
  }

  <T> T transact(Function<Handle, T> work) {
    return use(it -> it.inTransaction(work::apply));
  }
}
