package io.millrace.store;

import io.millrace.error.BadInput;
import io.millrace.secret.Secret;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** What differs between the databases that can hold a store. */
sealed interface Database permits Sqlite, Postgres {
  Duration WAIT_FOR_LOCK = Duration.ofSeconds(5);

  static Database at(String location, Optional<Secret> password) {
    if (location.startsWith(Postgres.PREFIX)) {
      return Postgres.at(location, password);
    } else if (location.startsWith(Sqlite.PREFIX)
        || !(location.isBlank() || location.startsWith("jdbc:") || location.contains("://"))) {
      return new Sqlite(location);
    }
    throw new BadInput(
        "--store must be a file, a jdbc:sqlite: URL or jdbc:postgresql://HOST:PORT/DATABASE.");
  }

  /** For messages, and so without any secret. */
  String name();

  /** False where it is known without connecting that there is no store. */
  boolean mayExist();

  /** A connection that is not to write refuses every write. Connecting writes nothing. */
  Handle connect(boolean toWrite);

  /** Called once the database is known to be empty or a store. */
  void prepareToWrite(Handle database);

  List<String> tables(Handle database);

  /** Keeps any other Millrace from migrating until a transaction ends. */
  void lockFormat(Handle transaction);

  /** The column types that the scripts leave open. */
  Map<String, String> types();
}
