package io.millrace.workload.load;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.core.io.SimpleVersionedSerializer;

/** Partitions in checkpoints. Version 1 is each one's four fields, in order and big-endian. */
final class PartitionFormat implements SimpleVersionedSerializer<List<Partition>> {
  private static final int VERSION = 1;
  private static final int BYTES = 2 * Integer.BYTES + 2 * Long.BYTES;

  @Override
  public int getVersion() {
    return VERSION;
  }

  @Override
  public byte[] serialize(List<Partition> partitions) {
    ByteBuffer out = ByteBuffer.allocate(BYTES * partitions.size());
    for (Partition partition : partitions) {
      out.putInt(partition.index()).putInt(partition.count());
      out.putLong(partition.startMillis()).putLong(partition.offset());
    }
    return out.array();
  }

  @Override
  public List<Partition> deserialize(int version, byte[] bytes) throws IOException {
    if (version != VERSION) {
      throw new IOException(
          "The load generator's state has version " + version + "; use a newer workloads jar.");
    }
    List<Partition> partitions = new ArrayList<>();
    for (ByteBuffer in = ByteBuffer.wrap(bytes); in.hasRemaining(); ) {
      partitions.add(new Partition(in.getInt(), in.getInt(), in.getLong(), in.getLong()));
    }
    return partitions;
  }

  /** A single partition, as a list of one. */
  static final class Single implements SimpleVersionedSerializer<Partition> {
    private final PartitionFormat list = new PartitionFormat();

    @Override
    public int getVersion() {
      return list.getVersion();
    }

    @Override
    public byte[] serialize(Partition partition) {
      return list.serialize(List.of(partition));
    }

    @Override
    public Partition deserialize(int version, byte[] bytes) throws IOException {
      return list.deserialize(version, bytes).get(0);
    }
  }
}
