package io.millrace.probe;

import org.jspecify.annotations.Nullable;

/** A record on its way between two probed stages. Few carry a trace; the others cost one byte. */
public final class Traced<T> {
  private final T value;
  private final @Nullable Trace trace;

  Traced(T value, @Nullable Trace trace) {
    this.value = value;
    this.trace = trace;
  }

  public T value() {
    return value;
  }

  @Nullable Trace trace() {
    return trace;
  }
}
