package io.millrace.bench.faults;

import io.millrace.scale.loop.Decision;
import io.millrace.scale.loop.Memory;
import io.millrace.store.History;
import io.millrace.store.Store;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;

/** Millrace's store, from outside its process. It is opened anew for each question. */
final class StoreFile {
  private final Path file;
  private Set<Object> known = Set.of();

  StoreFile(Path file) {
    this.file = file;
  }

  /** Holds the write lock until the result is closed. */
  AutoCloseable lock() {
    Handle database = sqlite().open();
    database.execute("BEGIN EXCLUSIVE");
    return database;
  }

  /**
   * Whether Millrace has taken a look since then that gave it the job's load and delay, which is
   * when it decides.
   */
  boolean judgedSince(Instant then) {
    return read(History::newest)
        .flatMap(newest -> newest.filter(sample -> sample.reading().isPresent()))
        .map(sample -> sample.snapshot().at())
        .filter(at -> at.isAfter(then) && at.isBefore(Instant.now()))
        .isPresent();
  }

  long decisions(Decision.Kind kind) {
    return read(History::decisions).orElseThrow().stream().filter(it -> it.kind() == kind).count();
  }

  /**
   * Whether SQLite finds it sound, all of it can be read, and it has lost nothing since last asked.
   */
  boolean opensWhole() {
    try {
      String verdict =
          sqlite()
              .withHandle(
                  it -> it.createQuery("PRAGMA integrity_check").mapTo(String.class).first());
      Set<Object> before = known;
      known = read(StoreFile::contents).orElseThrow();
      return verdict.equals("ok") && known.containsAll(before);
    } catch (RuntimeException e) {
      System.err.println("The store does not open: " + e);
      return false;
    }
  }

  private static Set<Object> contents(History history) {
    Set<Object> all = new HashSet<>(history.samples());
    all.addAll(history.decisions());
    all.addAll(history.outcomes());
    all.addAll(history.notices());
    history.recall().map(Memory::deployment).ifPresent(all::add);
    return all;
  }

  /** Empty until the store has met the job. */
  private <T> Optional<T> read(Function<History, T> question) {
    try (Store store = Store.openToRead(file.toString())) {
      return store.jobs().stream().findFirst().map(store::history).map(question);
    }
  }

  private Jdbi sqlite() {
    return Jdbi.create("jdbc:sqlite:" + file);
  }
}
