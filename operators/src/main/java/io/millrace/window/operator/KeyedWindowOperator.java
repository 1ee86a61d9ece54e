package io.millrace.window.operator;

import io.millrace.window.contents.Contents;
import io.millrace.window.state.Cells;
import io.millrace.window.state.Manifest;
import java.io.IOException;
import org.apache.flink.api.common.functions.DefaultOpenContext;
import org.apache.flink.api.common.functions.RichFunction;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.runtime.state.CheckpointableKeyedStateBackend;
import org.apache.flink.runtime.state.KeyGroupRange;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractUdfStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.sorted.state.BatchExecutionKeyedStateBackend;
import org.apache.flink.streaming.api.windowing.windows.Window;
import org.apache.flink.streaming.runtime.operators.windowing.functions.InternalWindowFunction;

/** What windows in time and by count share: their state, and the life of the user's functions. */
abstract class KeyedWindowOperator<I, V, O, K, W extends Window>
    extends AbstractUdfStreamOperator<O, InternalWindowFunction<V, O, K, W>>
    implements OneInputStreamOperator<I, O> {
  final Definition definition;
  final Evaluation<I, V, O, K, W> evaluation;
  private final TypeSerializer<W> windowSerializer;

  transient Emitter<V, O, K, W> emitter;
  transient Cells<K, ?> cells;
  private transient Manifest manifest;

  @SuppressWarnings("NullAway.Init") // initializeState() sets the transient fields.
  KeyedWindowOperator(
      Definition definition,
      Evaluation<I, V, O, K, W> evaluation,
      TypeSerializer<W> windowSerializer) {
    super(evaluation.function());
    this.definition = definition;
    this.evaluation = evaluation;
    this.windowSerializer = windowSerializer;
  }

  /** Takes over the cells, which have yet to be {@link Cells#restore restored}. */
  abstract <C> void start(Contents<I, V, C> contents, Cells<K, C> opened) throws IOException;

  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    super.initializeState(context);
    if (getKeyedStateBackend() instanceof BatchExecutionKeyedStateBackend<?>) {
      throw new UnsupportedOperationException(
          "Millrace's windows do not run in BATCH mode. Set execution.runtime-mode to STREAMING,"
              + " which handles bounded input too.");
    }
    manifest =
        new Manifest(
            context.getOperatorStateStore(),
            getRuntimeContext()::createSerializer,
            getUserCodeClassloader());
    Emitter.Surroundings<K> surroundings =
        new Emitter.Surroundings<>(
            getKeyedStateBackend(),
            getKeyedStateStore(),
            getRuntimeContext()::createSerializer,
            getProcessingTimeService()::getCurrentProcessingTime);
    emitter = new Emitter<>(evaluation, surroundings, output, windowSerializer);
    openCells(newContents());
  }

  @Override
  public void open() throws Exception {
    super.open();
    if (evaluation.inner() instanceof RichFunction rich) {
      rich.setRuntimeContext(getRuntimeContext());
      rich.open(DefaultOpenContext.INSTANCE);
    }
    metrics.gauge("windowStateBytes", cells::heapBytes);
    metrics.gauge("windowKeys", cells::keys);
  }

  @Override
  public void snapshotState(StateSnapshotContext context) throws Exception {
    super.snapshotState(context);
    manifest.snapshot(getRuntimeContext().getTaskInfo().getIndexOfThisSubtask() == 0);
    cells.beforeSnapshot();
  }

  @Override
  public void close() throws Exception {
    super.close();
    if (evaluation.inner() instanceof RichFunction rich) {
      rich.close();
    }
  }

  final KeyGroupRange keyGroups() {
    return ((CheckpointableKeyedStateBackend<?>) getKeyedStateBackend()).getKeyGroupRange();
  }

  @SuppressWarnings("unchecked") // The factory makes the same kind of contents every time.
  private <C> void openCells(Contents<I, V, C> contents) throws Exception {
    manifest.check(definition.describe() + ", keeping " + contents.signature());
    Cells<K, C> opened =
        Cells.open(
            getKeyedStateBackend(),
            contents,
            () -> (Contents<?, ?, C>) newContents(),
            definition.cacheBytes());
    cells = opened;
    start(contents, opened);
  }

  private Contents<I, V, ?> newContents() {
    return evaluation
        .contents()
        .create(
            new Contents.Setting(
                definition.grid(),
                definition.lateness() > 0,
                getExecutionConfig().isObjectReuseEnabled(),
                manifest.serializers()));
  }
}
