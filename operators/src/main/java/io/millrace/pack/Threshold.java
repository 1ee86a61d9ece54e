package io.millrace.pack;

import static org.apache.flink.util.Preconditions.checkArgument;

import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;

/**
 * Decides D: for how long a key has to be idle, in event time, before its records are packed.
 *
 * <p>Each subtask has its own copy, and asks it on the task's thread whenever time advances, and
 * after every thousand records or so while it does not. No answer changes a result.
 */
@FunctionalInterface
public interface Threshold extends Serializable {
  /** A D that no key reaches. */
  Duration NEVER = Duration.ofMillis(Long.MAX_VALUE);

  /** D from now on. Zero packs every key. */
  Duration next(PackingStatus status);

  /** What a checkpoint is to keep of this subtask's threshold. */
  default byte[] save() throws IOException {
    return new byte[0];
  }

  /**
   * Takes up what one of the subtasks saved, before the first call of {@link #next}. The job may
   * have had another threshold then. It is not called if nothing was saved.
   */
  default void restore(byte[] saved) throws IOException {}

  /** Called when the subtask ends. */
  default void close() {}

  /** The same D at all times. */
  static Threshold fixed(Duration idle) {
    checkArgument(!idle.isNegative(), "The idle time before packing is negative: %s.", idle);
    return status -> idle;
  }
}
