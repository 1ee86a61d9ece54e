package io.millrace.error;

import org.jspecify.annotations.Nullable;

/** Something that the user gave is wrong. The message names the cause and the remedy. */
public final class BadInput extends RuntimeException {
  public BadInput(String message) {
    super(message);
  }

  public BadInput(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
