package io.millrace.pack;

import java.time.Duration;

/**
 * What one subtask knows of its windows when it asks for D. Totals start again after a restore.
 *
 * @param time the watermark, or the clock for windows in processing time
 * @param records the total of records received
 * @param results the total of windows evaluated
 * @param stateBytes the estimated heap that the windows hold
 * @param unpackedShare the share of keys that hold unpacked records
 * @param packingTime the total time spent packing
 * @param controllerTime the total time spent measuring costs and deciding D
 * @param outputLatency from the last watermark that closed a window to its last result
 * @param elapsed the total time by the clock
 * @param busyTime the part of it in which the task was not waiting for input
 * @param heapShare the estimated share of the JVM's heap that is live
 * @param costs what latency each D would bring
 */
public record PackingStatus(
    long time,
    long records,
    long results,
    long stateBytes,
    double unpackedShare,
    Duration packingTime,
    Duration controllerTime,
    Duration outputLatency,
    Duration elapsed,
    Duration busyTime,
    double heapShare,
    PackingCosts costs) {}
