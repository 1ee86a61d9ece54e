package io.millrace.store;

import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;

/**
 * The one connection to a store, which threads take turns at, and which is made again if it drops.
 */
final class Link implements AutoCloseable {
  /** While the server is away, threads must not each wait out a time-out, one after the other. */
  private static final Duration RETRY_AFTER = Duration.ofMillis(500);

  private static final int CHECK_SECONDS = 2;

  /** Fair, so that a thread with much to do cannot keep the leases from being renewed. */
  private final ReentrantLock turn = new ReentrantLock(true);

  private final Supplier<Handle> connect;
  private @Nullable Handle open;
  private @Nullable JdbiException refusal;
  private long refusedAt;
  private boolean closed;

  Link(Supplier<Handle> connect) {
    this.connect = connect;
  }

  /** Work that loses the connection is done once more, and so must be safe to do twice. */
  <T> T use(Function<Handle, T> work) {
    turn.lock();
    try {
      Handle database = connection();
      try {
        return work.apply(database);
      } catch (JdbiException e) {
        if (isAlive(database)) {
          throw e;
        }
        discard();
        return work.apply(connection());
      }
    } finally {
      turn.unlock();
    }
  }

  @Override
  public void close() {
    turn.lock();
    try {
      closed = true;
      discard();
    } finally {
      turn.unlock();
    }
  }

  private Handle connection() {
    if (closed) {
      throw new IllegalStateException("The store is closed.");
    } else if (open != null) {
      return open;
    } else if (refusal != null && System.nanoTime() - refusedAt < RETRY_AFTER.toNanos()) {
      throw refusal;
    }
    try {
      open = connect.get();
      return open;
    } catch (JdbiException e) {
      refusal = e;
      refusedAt = System.nanoTime();
      throw e;
    }
  }

  private static boolean isAlive(Handle database) {
    try {
      return database.getConnection().isValid(CHECK_SECONDS);
    } catch (SQLException e) {
      return false;
    }
  }

  private void discard() {
    Handle dropped = open;
    open = null;
    try {
      if (dropped != null) {
        dropped.close();
      }
    } catch (JdbiException e) {
      // A connection that has dropped cannot be closed in good order, and has nothing to lose.
    }
  }
}
