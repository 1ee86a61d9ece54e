package io.millrace.window.contents;

import io.millrace.pack.Effort;
import io.millrace.pack.Footprint;
import io.millrace.pack.RecordLog;
import io.millrace.window.pane.Grid;
import io.millrace.window.pane.Pane;
import java.io.IOException;
import java.util.Optional;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/**
 * Keeps records, and reuses a function's result until one enters or leaves the window. Meanwhile a
 * packed key is not unpacked. The result is not stored, so the stored form is that of the records.
 */
public final class ReusedContents<T, V>
    implements Contents<T, V, ReusedContents.Key<T, V>>, Packing<ReusedContents.Key<T, V>> {
  private final RecordContents<T> records;
  private final ContentsFunction<T, V> function;
  private final TypeSerializer<V> results;
  private final Footprint footprint = new Footprint();

  /** The state of one key: its records, and the result of the windows from first to last. */
  public static final class Key<T, V> {
    private final RecordLog<T> log;
    private @Nullable V result;
    private long first = Grid.NONE;
    private long last;

    private Key(RecordLog<T> log) {
      this.log = log;
    }
  }

  public ReusedContents(
      RecordContents<T> records, ContentsFunction<T, V> function, TypeSerializer<V> results) {
    this.records = records;
    this.function = function;
    this.results = results;
  }

  @Override
  public String signature() {
    return records.signature();
  }

  @Override
  public Key<T, V> create() {
    return new Key<>(records.create());
  }

  @Override
  public void add(Key<T, V> key, T record, long time, Pane pane, Frontier frontier)
      throws IOException {
    records.add(key.log, record, time, pane, frontier);
    key.last = Math.min(key.last, pane.firstWindow() - 1);
  }

  @Override
  public @Nullable V result(Key<T, V> key, long window) throws IOException {
    if (needsRecords(key, window)) {
      key.result = function.apply(records.result(key.log, window));
      key.first = window;
      key.last = records.lastWithSameRecords(key.log, window);
    }
    if (key.result == null) {
      return null;
    }
    footprint.offer(key.result);
    return results.copy(key.result);
  }

  @Override
  public void expire(Key<T, V> key, Frontier frontier) throws IOException {
    records.expire(key.log, frontier);
  }

  @Override
  public long firstWindow(Key<T, V> key, long from) throws IOException {
    return from >= key.first && from <= key.last ? from : records.firstWindow(key.log, from);
  }

  @Override
  public long touch(Key<T, V> key) {
    return records.touch(key.log);
  }

  @Override
  public long bytes(Key<T, V> key) {
    return 40 + footprint.bytes() + records.bytes(key.log);
  }

  @Override
  public long bytesAfterAdding(Key<T, V> key, long before) {
    return records.bytesAfterAdding(key.log, before);
  }

  @Override
  public Optional<Packing<Key<T, V>>> packing() {
    return Optional.of(this);
  }

  @Override
  public boolean isUnpacked(Key<T, V> key) {
    return records.isUnpacked(key.log);
  }

  @Override
  public long lastActive(Key<T, V> key) throws IOException {
    return records.lastActive(key.log);
  }

  @Override
  public int newestRun(Key<T, V> key) throws IOException {
    return records.newestRun(key.log);
  }

  @Override
  public boolean needsRecords(Key<T, V> key, long window) {
    return window < key.first || window > key.last;
  }

  @Override
  public Effort effort() {
    return records.effort();
  }

  @Override
  public int pack(Key<T, V> key) throws IOException {
    return records.pack(key.log);
  }

  @Override
  public void unpack(Key<T, V> key) throws IOException {
    records.unpack(key.log);
  }

  @Override
  public Key<T, V> copy(Key<T, V> key) {
    return new Key<>(records.copy(key.log));
  }

  @Override
  public void write(Key<T, V> key, DataOutputView out) throws IOException {
    records.write(key.log, out);
  }

  @Override
  public Key<T, V> read(DataInputView in) throws IOException {
    return new Key<>(records.read(in));
  }
}
