package io.millrace.error;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Brings an error over from another thread as it was thrown. */
public final class Futures {
  private Futures() {}

  public static <T> T await(CompletableFuture<T> future) {
    try {
      return future.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }
}
