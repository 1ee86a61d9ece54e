package io.millrace.workload.load;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * One generated record.
 *
 * @param sequence its place in the whole load, from 0
 * @param dueMillis when it arrived at the source, in epoch milliseconds; also its Flink timestamp
 * @param key from 0 to the key count, exclusive; under skew, 0 is the most frequent
 */
public record Event(long sequence, long dueMillis, int key) {
  public static final String FOREIGN =
      "The topic holds a record that 'feed' did not write; give the load a topic of its own.";

  /** The record in a topic: its three fields as text, with commas between them. */
  public byte[] toMessage() {
    return (sequence + "," + dueMillis + "," + key).getBytes(UTF_8);
  }

  public static Event fromMessage(byte[] message) {
    String[] fields = new String(message, UTF_8).split(",", 3);
    try {
      return new Event(
          Long.parseLong(fields[0]), Long.parseLong(fields[1]), Integer.parseInt(fields[2]));
    } catch (NumberFormatException | IndexOutOfBoundsException e) {
      // The cause would quote someone else's data.
      throw new IllegalArgumentException(FOREIGN);
    }
  }
}
