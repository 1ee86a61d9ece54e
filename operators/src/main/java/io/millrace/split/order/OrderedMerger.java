package io.millrace.split.order;

import static java.util.Objects.requireNonNull;
import static org.apache.flink.util.Preconditions.checkState;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.api.java.tuple.Tuple4;
import org.apache.flink.runtime.checkpoint.CheckpointOptions;
import org.apache.flink.runtime.state.CheckpointStreamFactory;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.OperatorSnapshotFutures;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Emits each sequence's results in the order of their numbers.
 *
 * <p>It never stops reading, so it never holds up a barrier. What it holds is bounded all the same:
 * records are dealt in turn, so the input stops once the channel to a slow worker is full. Every
 * record precedes its watermark on some channel, so nothing that it holds becomes late.
 *
 * <p>Entries wait on the heap, and go to keyed state at an unaligned checkpoint.
 */
public final class OrderedMerger<R> extends AbstractStreamOperator<R>
    implements OneInputStreamOperator<Tuple4<Long, Integer, Long, List<R>>, R> {
  /** An entry is a number, a timestamp and the results. */
  private final TypeInformation<Tuple3<Long, Long, List<R>>> entryType;

  private transient TypeSerializer<Tuple3<Long, Long, List<R>>> entrySerializer;
  private transient ValueState<Long> storedNext;
  private transient ListState<Tuple3<Long, Long, List<R>>> storedEntries;
  private transient Map<Object, Line<R>> lines;
  private transient long held;

  /** One sequence: the number whose turn it is, and the entries that came before theirs. */
  private static final class Line<R> {
    private final Map<Long, Tuple3<Long, Long, List<R>>> early = new HashMap<>();
    private long next;

    void add(Tuple3<Long, Long, List<R>> entry) {
      early.put(entry.f0 < 0 ? ~entry.f0 : entry.f0, entry);
    }
  }

  @SuppressWarnings("NullAway.Init") // open() sets the transient fields.
  public OrderedMerger(TypeInformation<R> type) {
    this.entryType = Types.TUPLE(Types.LONG, Types.LONG, Types.LIST(type));
  }

  @Override
  public void open() throws Exception {
    super.open();
    entrySerializer = getRuntimeContext().createSerializer(entryType);
    storedNext = getPartitionedState(new ValueStateDescriptor<>("millrace-next", Types.LONG));
    storedEntries =
        getRuntimeContext().getListState(new ListStateDescriptor<>("millrace-early", entryType));
    lines = new HashMap<>();
    metrics.gauge("splitHeldRecords", () -> held);
  }

  @Override
  public void processElement(StreamRecord<Tuple4<Long, Integer, Long, List<R>>> element)
      throws Exception {
    Line<R> line = currentLine();
    line.add(Tuple3.of(element.getValue().f2, element.getTimestamp(), element.getValue().f3));
    held++;
    while (line.early.containsKey(line.next)) {
      release(requireNonNull(line.early.remove(line.next++)));
    }
  }

  @Override
  public OperatorSnapshotFutures snapshotState(
      long id, long time, CheckpointOptions options, CheckpointStreamFactory storage)
      throws Exception {

    for (Map.Entry<Object, Line<R>> line : lines.entrySet()) {
      setCurrentKey(line.getKey());
      if (Sequence.outlives(options)) {
        store(line.getValue());
      } else {
        forget();
      }
    }
    return super.snapshotState(id, time, options, storage);
  }

  @Override
  public void finish() {
    checkState(
        held == 0,
        "The input has ended, and %s results of Splits.ordered wait for records that never came."
            + " The job was restored without the merger's state. Give the ordered map a uid.",
        held);
  }

  private void release(Tuple3<Long, Long, List<R>> entry) {
    held--;
    for (R result : entry.f2) {
      output.collect(
          entry.f1 == Long.MIN_VALUE
              ? new StreamRecord<>(result)
              : new StreamRecord<>(result, entry.f1));
    }
    if (entry.f0 < 0) {
      lines.remove(getCurrentKey());
      forget();
    }
  }

  private void store(Line<R> line) throws Exception {
    storedNext.update(line.next);
    // The snapshot is written while later operators may be changing these results.
    storedEntries.update(line.early.values().stream().map(entrySerializer::copy).toList());
  }

  private void forget() {
    storedNext.clear();
    storedEntries.clear();
  }

  /** Stored entries can wait to be read until now, since each waits for one that is yet to come. */
  private Line<R> currentLine() throws Exception {
    Line<R> line = lines.get(getCurrentKey());
    if (line == null) {
      line = new Line<>();
      lines.put(getCurrentKey(), line);
      if (storedNext.value() != null) {
        line.next = storedNext.value();
        for (Tuple3<Long, Long, List<R>> entry : storedEntries.get()) {
          line.add(entrySerializer.copy(entry));
          held++;
        }
      }
    }
    return line;
  }
}
