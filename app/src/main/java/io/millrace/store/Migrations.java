package io.millrace.store;

import io.millrace.error.BadInput;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.locator.ClasspathSqlLocator;
import org.jdbi.v3.core.statement.Script;

/**
 * Brings a store up to this release's format. Script {@code N.sql} leads from version N - 1 to N,
 * and is never changed once released. All run in one transaction, so a crash leaves the old format.
 */
final class Migrations {
  static final int VERSION = 1;

  private static final String TABLE = "millrace_format";

  private Migrations() {}

  /** Refuses, without writing to it, a database that is not a store which this release can read. */
  static int versionOf(Handle database, Database kind) {
    String name = kind.name();
    List<String> tables = kind.tables(database);
    if (tables.isEmpty()) {
      return 0;
    } else if (!tables.contains(TABLE)) {
      throw new BadInput(name + " is a database, but not a Millrace store; give another --store.");
    }
    int version = database.createQuery("SELECT version FROM " + TABLE).mapTo(int.class).one();
    if (version > VERSION) {
      throw new BadInput(
          "%s has store format %d, and this Millrace reads up to %d; use a newer Millrace."
              .formatted(name, version, VERSION));
    }
    return version;
  }

  static void apply(Handle database, Database kind) {
    database.useTransaction(
        transaction -> {
          kind.lockFormat(transaction);
          // Read again under the lock, because another Millrace may have been quicker.
          int from = versionOf(transaction, kind);
          if (from == 0) {
            transaction.execute("CREATE TABLE " + TABLE + " AS SELECT 0 AS version");
          }
          for (int version = from + 1; version <= VERSION; version++) {
            String script = "io/millrace/store/" + version + ".sql";
            Script statements =
                transaction.createScript(
                    ClasspathSqlLocator.removingComments().getResource(script));
            kind.types().forEach(statements::define);
            statements.execute();
          }
          transaction.execute("UPDATE " + TABLE + " SET version = ?", VERSION);
        });
  }
}
