package io.millrace.watch;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Does something again and again on a thread of its own, so that nothing slow delays another. */
final class Repeater {
  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
  private final Thread thread;

  /**
   * @param round does the work, and says how long after its start the next round is due
   */
  Repeater(String name, Supplier<Duration> round) {
    thread = new Thread(() -> repeat(round), name);
    thread.setDaemon(true);
    thread.start();
  }

  /** Interrupts the round under way, and waits for it to end. */
  void stop() {
    thread.interrupt();
    ended.join();
  }

  private void repeat(Supplier<Duration> round) {
    try {
      while (!Thread.interrupted()) {
        long began = System.nanoTime();
        long due = began + round.get().toNanos();
        TimeUnit.NANOSECONDS.sleep(due - System.nanoTime());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      ended.complete(true);
    }
  }
}
