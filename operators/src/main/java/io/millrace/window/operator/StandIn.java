package io.millrace.window.operator;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.TaskInfoImpl;
import org.apache.flink.api.common.functions.DefaultOpenContext;
import org.apache.flink.api.common.functions.Function;
import org.apache.flink.api.common.functions.RichFunction;
import org.apache.flink.api.common.functions.util.RuntimeUDFContext;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.core.fs.CloseableRegistry;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.apache.flink.runtime.event.WatermarkEvent;
import org.apache.flink.runtime.state.DefaultKeyedStateStore;
import org.apache.flink.runtime.state.KeyGroupRange;
import org.apache.flink.runtime.state.LocalRecoveryConfig;
import org.apache.flink.runtime.state.UncompressedStreamCompressionDecorator;
import org.apache.flink.runtime.state.heap.HeapKeyedStateBackend;
import org.apache.flink.runtime.state.heap.HeapKeyedStateBackendBuilder;
import org.apache.flink.runtime.state.heap.HeapPriorityQueueSetFactory;
import org.apache.flink.runtime.state.metrics.LatencyTrackingStateConfig;
import org.apache.flink.runtime.state.metrics.SizeTrackingStateConfig;
import org.apache.flink.runtime.state.ttl.TtlTimeProvider;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.api.transformations.OneInputTransformation;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.LatencyMarker;
import org.apache.flink.streaming.runtime.streamrecord.RecordAttributes;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.apache.flink.util.OutputTag;
import org.jspecify.annotations.Nullable;

/** Stands in for the task around a {@link DryRun}: its state backend, context and output. */
final class StandIn<T, K> {
  final HeapKeyedStateBackend<K> backend;
  private final KeySelector<T, K> key;
  private final RuntimeUDFContext context;
  private final List<RichFunction> opened = new ArrayList<>();

  @SuppressWarnings("unchecked") // A transformation's key selector and key type agree.
  StandIn(OneInputTransformation<T, ?> step, ExecutionConfig config) throws IOException {
    ClassLoader userCode = Thread.currentThread().getContextClassLoader();
    KeyGroupRange groups = KeyGroupRange.of(0, 0);
    key = (KeySelector<T, K>) step.getStateKeySelector();
    backend =
        new HeapKeyedStateBackendBuilder<>(
                null,
                ((TypeInformation<K>) step.getStateKeyType())
                    .createSerializer(config.getSerializerConfig()),
                userCode,
                1,
                groups,
                config,
                TtlTimeProvider.DEFAULT,
                LatencyTrackingStateConfig.disabled(),
                SizeTrackingStateConfig.disabled(),
                List.of(),
                UncompressedStreamCompressionDecorator.INSTANCE,
                LocalRecoveryConfig.BACKUP_AND_RECOVERY_DISABLED,
                new HeapPriorityQueueSetFactory(groups, 1, 1),
                true,
                new CloseableRegistry())
            .build();
    context =
        new RuntimeUDFContext(
            new TaskInfoImpl(step.getName(), 1, 0, 1, 0),
            userCode,
            config,
            Map.of(),
            new HashMap<>(),
            UnregisteredMetricsGroup.createOperatorMetricGroup());
  }

  /** Opens a function if it is rich. */
  void open(@Nullable Function function) throws Exception {
    if (function instanceof RichFunction rich) {
      rich.setRuntimeContext(context);
      rich.open(DefaultOpenContext.INSTANCE);
      opened.add(rich);
    }
  }

  /** Makes a record's key the current one. */
  void select(T record) throws Exception {
    backend.setCurrentKey(key.getKey(record));
  }

  Emitter.Surroundings<K> surroundings(LongSupplier clock) {
    return new Emitter.Surroundings<>(
        backend,
        new DefaultKeyedStateStore(backend, context::createSerializer),
        context::createSerializer,
        clock);
  }

  void close() throws IOException {
    try {
      for (RichFunction function : opened) {
        function.close();
      }
    } catch (Exception e) {
      throw new IOException("A window function failed to close.", e);
    } finally {
      backend.dispose();
    }
  }

  /** An output that hands on results, those for side outputs too, and nothing else. */
  static <O> Output<StreamRecord<O>> output(Consumer<Object> results) {
    return new Output<>() {
      @Override
      public void collect(StreamRecord<O> result) {
        results.accept(result.getValue());
      }

      @Override
      public <X> void collect(OutputTag<X> tag, StreamRecord<X> result) {
        results.accept(result.getValue());
      }

      @Override
      public void emitWatermark(Watermark mark) {}

      @Override
      public void emitWatermark(WatermarkEvent mark) {}

      @Override
      public void emitWatermarkStatus(WatermarkStatus status) {}

      @Override
      public void emitLatencyMarker(LatencyMarker marker) {}

      @Override
      public void emitRecordAttributes(RecordAttributes attributes) {}

      @Override
      public void close() {}
    };
  }
}
