package io.millrace.window.operator;

import static java.util.Objects.requireNonNull;
import static org.apache.flink.util.Preconditions.checkArgument;

import java.util.function.LongSupplier;
import org.apache.flink.api.common.functions.SerializerFactory;
import org.apache.flink.api.common.state.KeyedStateStore;
import org.apache.flink.api.common.state.State;
import org.apache.flink.api.common.state.StateDescriptor;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.runtime.state.DefaultKeyedStateStore;
import org.apache.flink.runtime.state.KeyedStateBackend;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.api.windowing.windows.Window;
import org.apache.flink.streaming.runtime.operators.windowing.functions.InternalWindowFunction;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;
import org.jspecify.annotations.Nullable;

/** Calls the user's window function, with the context that Flink's operator would give it. */
final class Emitter<V, O, K, W extends Window>
    implements InternalWindowFunction.InternalWindowContext {
  private final InternalWindowFunction<V, O, K, W> function;
  private final boolean keyed;
  private final transient KeyedStateBackend<K> backend;
  private final transient Output<StreamRecord<O>> output;
  private final transient Collector<O> collector = new Stamping();
  private final transient KeyedStateStore globalState;
  private final transient KeyedStateStore windowState;
  private final transient LongSupplier clock;
  private transient @Nullable W window;
  private long watermark = Long.MIN_VALUE;
  private long results;

  /** What a window function can reach of its task. */
  record Surroundings<K>(
      KeyedStateBackend<K> backend,
      KeyedStateStore globalState,
      SerializerFactory serializers,
      LongSupplier clock) {}

  Emitter(
      Evaluation<?, V, O, K, W> evaluation,
      Surroundings<K> surroundings,
      Output<StreamRecord<O>> output,
      TypeSerializer<W> windowSerializer) {
    this.function = evaluation.function();
    this.keyed = evaluation.keyed();
    this.backend = surroundings.backend();
    this.output = output;
    this.globalState = surroundings.globalState();
    this.clock = surroundings.clock();
    this.windowState =
        new DefaultKeyedStateStore(backend, surroundings.serializers()) {
          @Override
          protected <S extends State> S getPartitionedState(StateDescriptor<S, ?> descriptor)
              throws Exception {
            return backend.getPartitionedState(window, windowSerializer, descriptor);
          }
        };
  }

  /** Must precede any call of a user's function for the key, other than on its own record. */
  void select(K key) {
    if (keyed) {
      backend.setCurrentKey(key);
    }
  }

  /** As in Flink, a null value emits nothing. */
  void emit(K key, W fired, @Nullable V value) throws Exception {
    if (value != null) {
      emitEvenNull(key, fired, value);
    }
  }

  void emitEvenNull(K key, W fired, @Nullable V value) throws Exception {
    results++;
    enter(fired);

    function.process(key, fired, this, value, collector);
  }

  /** Lets the function clear its state for a window that has expired. */
  void clear(W expired) throws Exception {
    if (keyed) {
      enter(expired);
      function.clear(expired, this);
    }
  }

  void setWatermark(long time) {
    watermark = time;
  }

  /** The number of windows evaluated. */
  long results() {
    return results;
  }

  @Override
  public long currentProcessingTime() {
    return clock.getAsLong();
  }

  @Override
  public long currentWatermark() {
    return watermark;
  }

  @Override
  public KeyedStateStore windowState() {
    return windowState;
  }

  @Override
  public KeyedStateStore globalState() {
    return globalState;
  }

  @Override
  public <X> void output(OutputTag<X> tag, X value) {
    checkArgument(tag != null, "OutputTag must not be null.");
    output.collect(tag, new StreamRecord<>(value, requireNonNull(window).maxTimestamp()));
  }

  /** Storing a reference costs a write barrier, and most calls are for the same window. */
  @SuppressWarnings("ReferenceEquality")
  private void enter(W next) {
    if (window != next) {
      window = next;
    }
  }

  /**
   * Makes a new envelope for each result, which costs less than the write barrier of reusing one.
   */
  private final class Stamping implements Collector<O> {
    @Override
    public void collect(O result) {
      output.collect(new StreamRecord<>(result, requireNonNull(window).maxTimestamp()));
    }

    @Override
    public void close() {}
  }
}
