package io.millrace.workload.load;

/**
 * One generated record.
 *
 * @param sequence its place in the whole load, from 0
 * @param dueMillis when it arrived at the source, in epoch milliseconds; also its Flink timestamp
 * @param key from 0 to the key count, exclusive; under skew, 0 is the most frequent
 */
public record Event(long sequence, long dueMillis, int key) {}
