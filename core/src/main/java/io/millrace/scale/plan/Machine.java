package io.millrace.scale.plan;

/**
 * A type of machine, which runs one TaskManager.
 *
 * @param price for any span of time, the same for all types
 */
public record Machine(String name, double cores, double memoryBytes, double price) {
  private static final long MIB = 1 << 20;

  /** The rest of the memory is left to the operating system. */
  private static final double FOR_FLINK = 0.9;

  /** The size of the TaskManager's process. */
  public long processMebibytes() {
    return (long) (FOR_FLINK * memoryBytes / MIB);
  }

  /**
   * The heap that Flink's default memory model leaves to the tasks: after the JVM's overhead and
   * metaspace, then network and managed memory, then the framework's own.
   */
  public double taskHeapBytes() {
    long process = processMebibytes();
    double flink = process - Math.max(192, Math.min(1024, 0.1 * (double) process)) - 256;
    return (flink - Math.max(64, 0.1 * flink) - 0.4 * flink - 256) * MIB;
  }

  /** Whether there is no reason to take the other. */
  boolean isAsGoodAs(Machine other) {
    return cores >= other.cores && memoryBytes >= other.memoryBytes && price <= other.price;
  }
}
