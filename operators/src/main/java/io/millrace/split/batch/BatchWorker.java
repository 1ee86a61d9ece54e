package io.millrace.split.batch;

import io.millrace.window.pane.Grid;
import io.millrace.window.state.Cutoffs;
import io.millrace.window.state.Manifest;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.OperatorStateStore;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.metrics.Counter;
import org.apache.flink.runtime.state.CheckpointableKeyedStateBackend;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.runtime.state.VoidNamespaceSerializer;
import org.apache.flink.streaming.api.operators.AbstractUdfStreamOperator;
import org.apache.flink.streaming.api.operators.InternalTimer;
import org.apache.flink.streaming.api.operators.InternalTimerService;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.TimestampedCollector;
import org.apache.flink.streaming.api.operators.Triggerable;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.streaming.runtime.operators.windowing.functions.InternalWindowFunction;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Keeps each batch's records once, in keyed state, and calls the function on each of its windows. A
 * batch has a timer for each window that is to fire, and one just after its end to clear it.
 */
public final class BatchWorker<T, R>
    extends AbstractUdfStreamOperator<R, InternalWindowFunction<Iterable<T>, R, Byte, TimeWindow>>
    implements OneInputStreamOperator<Tuple3<Long, Integer, T>, R>,
        Triggerable<Tuple2<Long, Integer>, VoidNamespace> {
  private final Batches<T> batches;
  private final Grid grid;
  private final TypeInformation<T> recordType;

  private transient Manifest manifest;
  private transient Cutoffs cutoffs;
  private transient ListState<Tuple2<Long, T>> records;
  private transient InternalTimerService<VoidNamespace> timers;
  private transient Counter dropped;

  @SuppressWarnings("NullAway.Init") // initializeState() and open() set the transient fields.
  public BatchWorker(
      Batches<T> batches,
      TypeInformation<T> recordType,
      InternalWindowFunction<Iterable<T>, R, Byte, TimeWindow> function) {
    super(function);
    this.batches = batches;
    this.grid = batches.grid();
    this.recordType = recordType;
  }

  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    super.initializeState(context);
    OperatorStateStore store = context.getOperatorStateStore();
    manifest = new Manifest(store, getRuntimeContext()::createSerializer, getUserCodeClassloader());
    manifest.check(batches.describe());
    cutoffs =
        new Cutoffs(
            store,
            ((CheckpointableKeyedStateBackend<?>) getKeyedStateBackend()).getKeyGroupRange(),
            getRuntimeContext().getTaskInfo().getMaxNumberOfParallelSubtasks());
    TypeInformation<Tuple2<Long, T>> stamped = Types.TUPLE(Types.LONG, recordType);
    records = getPartitionedState(new ListStateDescriptor<>("millrace-batch", stamped));
  }

  @Override
  public void open() throws Exception {
    super.open();
    timers =
        getInternalTimerService("millrace-batch-timers", VoidNamespaceSerializer.INSTANCE, this);
    dropped = metrics.counter("numLateRecordsDropped");
  }

  @Override
  public void processElement(StreamRecord<Tuple3<Long, Integer, T>> element) throws Exception {
    long batch = element.getValue().f0;
    T record = element.getValue().f2;
    long time = element.getTimestamp();
    long cutoff = cutoffs.of(getCurrentKey(), timers.currentWatermark());
    long lastWindow = batches.lastWindow(time);
    long lastHere = Math.min(lastWindow, batch + batches.span() - batches.slide());
    if (lastInstant(lastHere) <= cutoff) {
      dropped.inc(lastHere == lastWindow && time <= cutoff ? 1 : 0);
      return;
    }
    records.add(Tuple2.of(time, record));
    timers.registerEventTimeTimer(VoidNamespace.INSTANCE, grid.lastInstant(batch) + 1);
    long first = Math.max(batch, batches.firesFrom(record, time));
    for (long window = lastHere;
        window >= first && lastInstant(window) > cutoff;
        window -= batches.slide()) {
      timers.registerEventTimeTimer(VoidNamespace.INSTANCE, lastInstant(window));
    }
  }

  @Override
  public void onEventTime(InternalTimer<Tuple2<Long, Integer>, VoidNamespace> timer)
      throws Exception {
    long last = timer.getTimestamp();
    if (last > grid.lastInstant(timer.getKey().f0)) {
      records.clear();
      return;
    }
    TimeWindow window = new TimeWindow(last + 1 - batches.size(), last + 1);
    TimestampedCollector<R> out = new TimestampedCollector<>(output);
    out.setAbsoluteTimestamp(last);
    WindowContext context = new WindowContext(timers, output, last);
    userFunction.process((byte) 0, window, context, recordsIn(window), out);
  }

  @Override
  public void onProcessingTime(InternalTimer<Tuple2<Long, Integer>, VoidNamespace> timer) {}

  @Override
  public void snapshotState(StateSnapshotContext context) throws Exception {
    super.snapshotState(context);
    manifest.snapshot(getRuntimeContext().getTaskInfo().getIndexOfThisSubtask() == 0);
    cutoffs.snapshot(timers.currentWatermark());
  }

  private long lastInstant(long window) {
    return window + batches.size() - 1;
  }

  /** In order of arrival, as in Flink; but a window that a record opens is in order of time. */
  private List<T> recordsIn(TimeWindow window) throws Exception {
    Stream<Tuple2<Long, T>> inside =
        StreamSupport.stream(records.get().spliterator(), false)
            .filter(it -> it.f0 >= window.getStart() && it.f0 < window.getEnd());
    if (batches.opens() != null) {
      inside = inside.sorted(Comparator.comparingLong(it -> it.f0));
    }
    return inside.map(it -> it.f1).toList();
  }
}
