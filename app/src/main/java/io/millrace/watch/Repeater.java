package io.millrace.watch;

import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Does something again and again on a thread of its own, so that nothing slow delays another. */
public final class Repeater implements AutoCloseable {
  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
  private final Thread thread;

  /**
   * @param round does the work, and says how long after its start the next round is due
   * @param last is done after the last round, on the same thread
   */
  public Repeater(String name, Supplier<Duration> round, Runnable last) {
    thread = new Thread(() -> repeat(round, last), name);
    thread.setDaemon(true);
    thread.start();
  }

  /** Interrupts the round under way, and does not wait. */
  void interrupt() {
    thread.interrupt();
  }

  /** Interrupts the round under way, and waits for the end. */
  @Override
  public void close() {
    interrupt();
    ended.join();
  }

  private void repeat(Supplier<Duration> round, Runnable last) {
    try {
      while (!Thread.interrupted()) {
        long began = System.nanoTime();
        long due = began + round.get().toNanos();
        TimeUnit.NANOSECONDS.sleep(due - System.nanoTime());
      }
    } catch (InterruptedException | CancellationException e) {
      Thread.currentThread().interrupt();
    } finally {
      try {
        last.run();
      } finally {
        ended.complete(true);
      }
    }
  }
}
