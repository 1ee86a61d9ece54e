package io.millrace.window.state;

import io.millrace.window.contents.Contents;
import java.io.IOException;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputSerializer;

/** A cell as checkpoints and RocksDB hold it: when it is due, then its contents. Never changed. */
final class Encoded implements Stored {
  final byte[] bytes;

  Encoded(byte[] bytes) {
    this.bytes = bytes;
  }

  static <C> Encoded of(Cell<?, C> cell, Contents<?, ?, C> contents, DataOutputSerializer buffer)
      throws IOException {
    buffer.clear();
    buffer.writeLong(cell.due);
    contents.write(cell.state, buffer);
    return new Encoded(buffer.getCopyOfBuffer());
  }

  <K, C> Cell<K, C> decode(K key, Contents<?, ?, C> contents) throws IOException {
    DataInputView in = new DataInputDeserializer(bytes);
    long due = in.readLong();
    return new Cell<>(key, due, contents.read(in));
  }
}
