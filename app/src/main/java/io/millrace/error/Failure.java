package io.millrace.error;

import org.jspecify.annotations.Nullable;

/**
 * Work that was rightly asked for could not be done. The message names the cause and the remedy.
 */
public final class Failure extends RuntimeException {
  public Failure(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  /** The first line of the innermost cause, which is usually the one that explains. */
  public static String rootOf(Throwable error) {
    Throwable root = error;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    return lineOf(root);
  }

  /** The first line of an error's message, fit to stand within a sentence. */
  public static String lineOf(Throwable error) {
    String message = error.getMessage() == null ? error.toString() : error.getMessage();
    return Secrets.masked(message.lines().findFirst().orElse("").strip().replaceAll("\\.$", ""));
  }
}
