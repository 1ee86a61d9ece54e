package io.millrace.flink;

import io.millrace.scale.loop.Engine;

/** The leave to rescale, which can be withdrawn while a rescale waits for its checkpoint. */
@FunctionalInterface
public interface Permit {
  /** Returns only if the leave holds at this moment. */
  void confirm() throws Engine.RescaleFailed;
}
