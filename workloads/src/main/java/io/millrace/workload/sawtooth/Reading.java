package io.millrace.workload.sawtooth;

import java.io.Serializable;

/** A random value for a key. A Flink POJO. */
public final class Reading implements Serializable {
  /** In milliseconds. */
  public long time;

  public int key;
  public int value;
}
