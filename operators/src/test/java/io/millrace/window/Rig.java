package io.millrace.window;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.serialization.SerializerConfigImpl;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.metrics.Metric;
import org.apache.flink.runtime.checkpoint.CheckpointOptions;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.runtime.checkpoint.SavepointType;
import org.apache.flink.runtime.clusterframework.types.ResourceID;
import org.apache.flink.runtime.executiongraph.ExecutionAttemptID;
import org.apache.flink.runtime.metrics.MetricRegistry;
import org.apache.flink.runtime.metrics.groups.TaskManagerMetricGroup;
import org.apache.flink.runtime.metrics.groups.TaskMetricGroup;
import org.apache.flink.runtime.metrics.util.TestingMetricRegistry;
import org.apache.flink.runtime.operators.testutils.MockEnvironment;
import org.apache.flink.runtime.operators.testutils.MockEnvironmentBuilder;
import org.apache.flink.runtime.state.CheckpointStorageLocationReference;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.runtime.state.memory.MemCheckpointStreamFactory;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.OperatorSnapshotFinalizer;
import org.apache.flink.streaming.api.operators.OperatorSnapshotFutures;
import org.apache.flink.streaming.api.transformations.OneInputTransformation;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.util.AbstractStreamOperatorTestHarness;
import org.apache.flink.streaming.util.KeyedOneInputStreamOperatorTestHarness;
import org.apache.flink.streaming.util.OneInputStreamOperatorTestHarness;
import org.apache.flink.util.InstantiationUtil;
import org.apache.flink.util.OutputTag;

/** Runs the window operator that ends a stream, and its combiner if it has one, step by step. */
final class Rig {
  private static final int KEY_GROUPS = 8;

  final List<KeyedOneInputStreamOperatorTestHarness<Object, Object, Object>> subtasks =
      new ArrayList<>();
  private final OneInputTransformation<Object, Object> windows;
  private final KeySelector<Object, Object> key;
  private final List<Tuple2<String, Metric>> registered = new ArrayList<>();
  private OneInputStreamOperatorTestHarness<Object, Object> combiner;

  /** A snapshot, and the parallelism at which it was taken. */
  record Saved(OperatorSubtaskState state, int parallelism) {}

  /** One subtask on the heap backend, with no state. */
  Rig(DataStream<?> results) throws Exception {
    this(results, Backend.HEAP, false, 1, null);
  }

  @SuppressWarnings("unchecked") // The rig moves records without looking at them.
  Rig(DataStream<?> results, Backend backend, boolean reuse, int parallelism, Saved saved)
      throws Exception {
    windows = (OneInputTransformation<Object, Object>) results.getTransformation();
    key = (KeySelector<Object, Object>) windows.getStateKeySelector();
    for (int index = 0; index < parallelism; index++) {
      var subtask =
          new KeyedOneInputStreamOperatorTestHarness<>(
              operatorOf(windows),
              key,
              (TypeInformation<Object>) windows.getStateKeyType(),
              environment(parallelism, index));
      subtask.setStateBackend(backend.create());
      if (reuse) {
        subtask.getExecutionConfig().enableObjectReuse();
      }
      subtask.setup(windows.getOutputType().createSerializer(new SerializerConfigImpl()));
      if (saved != null) {
        subtask.initializeState(
            AbstractStreamOperatorTestHarness.repartitionOperatorState(
                saved.state, KEY_GROUPS, saved.parallelism, parallelism, index));
      }
      subtask.open();
      subtasks.add(subtask);
    }
    Transformation<?> upstream = windows.getInputs().get(0).getInputs().get(0);
    if (upstream.getName().equals("Combine")) {
      var combining = (OneInputTransformation<Object, Object>) upstream;
      combiner = new OneInputStreamOperatorTestHarness<>(operatorOf(combining));
      if (reuse) {
        combiner.getExecutionConfig().enableObjectReuse();
      }
      combiner.setup(combining.getOutputType().createSerializer(new SerializerConfigImpl()));
      combiner.open();
    }
  }

  void record(Object value, long timestamp) throws Exception {
    if (combiner == null) {
      shuffle(new StreamRecord<>(value, timestamp));
    } else {
      combiner.processElement(value, timestamp);
      drainCombiner();
    }
  }

  void watermark(long time) throws Exception {
    if (combiner != null) {
      combiner.processWatermark(time);
      drainCombiner();
    }
    for (var subtask : subtasks) {
      subtask.processWatermark(time);
    }
  }

  void clock(long time) throws Exception {
    for (var subtask : subtasks) {
      subtask.setProcessingTime(time);
    }
  }

  /** Does the synchronous part of a checkpoint, and returns the asynchronous part. */
  Callable<Saved> beginSnapshot() throws Exception {
    return begin(CheckpointOptions.forCheckpointWithDefaultLocation());
  }

  /** Takes a savepoint that any backend can restore. */
  Saved savepoint() throws Exception {
    return begin(
            CheckpointOptions.alignedNoTimeout(
                SavepointType.savepoint(SavepointFormatType.CANONICAL),
                CheckpointStorageLocationReference.getDefault()))
        .call();
  }

  private Callable<Saved> begin(CheckpointOptions options) throws Exception {
    if (combiner != null) {
      combiner.prepareSnapshotPreBarrier(1);
      drainCombiner();
    }
    List<OperatorSnapshotFutures> begun = new ArrayList<>();
    for (var subtask : subtasks) {
      begun.add(
          subtask
              .getOperator()
              .snapshotState(1, 1, options, new MemCheckpointStreamFactory(1 << 26)));
    }
    return () -> {
      OperatorSubtaskState[] parts = new OperatorSubtaskState[begun.size()];
      for (int i = 0; i < parts.length; i++) {
        parts[i] = OperatorSnapshotFinalizer.create(begun.get(i)).getJobManagerOwnedState();
      }
      return new Saved(AbstractStreamOperatorTestHarness.repackageState(parts), parts.length);
    };
  }

  /** Removes what has been emitted, and returns each record with its timestamp. */
  List<String> takeOutput(OutputTag<?>... tags) {
    List<String> lines = new ArrayList<>();
    for (var subtask : subtasks) {
      take(subtask.getOutput(), lines);
      for (OutputTag<?> tag : tags) {
        take(subtask.getSideOutput(tag), lines);
      }
    }
    return lines;
  }

  long dropped() {
    return counter("numLateRecordsDropped");
  }

  /** The sum of a counter over the subtasks. */
  long counter(String name) {
    return metrics(name).mapToLong(each -> ((Counter) each).getCount()).sum();
  }

  /** The sum of a gauge over the subtasks. */
  double gauge(String name) {
    return metrics(name)
        .mapToDouble(each -> ((Number) ((Gauge<?>) each).getValue()).doubleValue())
        .sum();
  }

  private Stream<Metric> metrics(String name) {
    return registered.stream().filter(metric -> metric.f0.equals(name)).map(metric -> metric.f1);
  }

  /** An environment that notes the metrics which its operator registers. */
  private MockEnvironment environment(int parallelism, int index) {
    MetricRegistry registry =
        TestingMetricRegistry.builder()
            .setRegisterConsumer((metric, name, group) -> registered.add(Tuple2.of(name, metric)))
            .build();
    TaskMetricGroup task =
        TaskManagerMetricGroup.createTaskManagerMetricGroup(registry, "host", ResourceID.generate())
            .addJob(new JobID(), "job")
            .addTask(ExecutionAttemptID.randomId(), "task");
    return new MockEnvironmentBuilder()
        .setMaxParallelism(KEY_GROUPS)
        .setParallelism(parallelism)
        .setSubtaskIndex(index)
        .setManagedMemorySize(1 << 22)
        .setMetricGroup(task)
        .build();
  }

  void close() throws Exception {
    for (var subtask : subtasks) {
      subtask.close();
      subtask.getEnvironment().close();
    }
    if (combiner != null) {
      combiner.close();
    }
  }

  private static void take(Queue<?> emitted, List<String> lines) {
    while (emitted != null && !emitted.isEmpty()) {
      if (emitted.remove() instanceof StreamRecord<?> record) {
        lines.add(Kind.show(record.getValue()) + " @" + record.getTimestamp());
      }
    }
  }

  @SuppressWarnings("unchecked") // As above.
  private void drainCombiner() throws Exception {
    while (!combiner.getOutput().isEmpty()) {
      if (combiner.getOutput().remove() instanceof StreamRecord<?> record) {
        shuffle((StreamRecord<Object>) record);
      }
    }
  }

  private void shuffle(StreamRecord<Object> record) throws Exception {
    int index =
        KeyGroupRangeAssignment.assignKeyToParallelOperator(
            key.getKey(record.getValue()), KEY_GROUPS, subtasks.size());
    subtasks.get(index).processElement(record);
  }

  /** A copy, as Flink ships one to each subtask. */
  private static OneInputStreamOperator<Object, Object> operatorOf(
      OneInputTransformation<Object, Object> step) throws Exception {
    return InstantiationUtil.clone(step.getOperator());
  }
}
