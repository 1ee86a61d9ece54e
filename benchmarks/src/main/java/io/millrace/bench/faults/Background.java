package io.millrace.bench.faults;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Work that is repeated on a thread of its own. Should it fail, closing says so. */
final class Background implements AutoCloseable {
  interface Work {
    void run() throws Exception;
  }

  private final CompletableFuture<Void> ended;
  private volatile boolean wanted = true;

  Background(Duration pause, Work work) {
    ended = CompletableFuture.runAsync(() -> repeat(pause, work), it -> new Thread(it).start());
  }

  @Override
  public void close() {
    wanted = false;
    ended.join();
  }

  private void repeat(Duration pause, Work work) {
    try {
      while (wanted) {
        work.run();
        Thread.sleep(pause.toMillis());
      }
    } catch (Exception e) {
      throw new CompletionException(e);
    }
  }
}
