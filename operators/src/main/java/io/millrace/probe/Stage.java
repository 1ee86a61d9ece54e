package io.millrace.probe;

import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.graph.StreamEdge;
import org.apache.flink.streaming.api.operators.AbstractUdfStreamOperator;
import org.apache.flink.streaming.api.operators.ChainingStrategy;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.TimestampedCollector;
import org.apache.flink.streaming.api.transformations.PhysicalTransformation;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/**
 * A flat map that times the traced records.
 *
 * @param <R> what it receives, which is or holds the function's input {@code I}
 * @param <S> what it sends, which is or holds the function's output {@code O}
 */
@SuppressWarnings("NullAway.Init") // Flink calls open() first.
abstract class Stage<R, I, O, S> extends AbstractUdfStreamOperator<S, FlatMapFunction<I, O>>
    implements OneInputStreamOperator<R, S> {
  private static final long serialVersionUID = 1;

  private transient TimestampedCollector<S> downstream;
  private transient Collector<O> collector;
  private transient @Nullable Trace current;
  private transient @Nullable StageTimes times;
  private transient int node;

  Stage(FlatMapFunction<I, O> function) {
    super(function);
  }

  /** Sends on one output of the function, made of a record with the given trace. */
  abstract void emit(O value, @Nullable Trace trace, Collector<S> downstream);

  final SingleOutputStreamOperator<S> addTo(DataStream<R> input, TypeInformation<S> type) {
    SingleOutputStreamOperator<S> stage = input.transform("Flat Map", type, this);
    ((PhysicalTransformation<?>) stage.getTransformation())
        .setChainingStrategy(ChainingStrategy.ALWAYS);
    return stage;
  }

  @Override
  public void open() throws Exception {
    super.open();
    node = config.getVertexID();
    downstream = new TimestampedCollector<>(output);
    collector =
        new Collector<>() {
          @Override
          public void collect(O value) {
            emit(value, current, downstream);
          }

          @Override
          public void close() {
            downstream.close();
          }
        };
    times = measureTimes();
  }

  /** Only the head of a chain reports, since its time includes that of the stages behind it. */
  @Nullable StageTimes measureTimes() {
    if (!config.isChainStart()) {
      return null;
    }
    return new StageTimes(
        taskMetrics(),
        config.getInPhysicalEdges(getUserCodeClassloader()).stream()
            .map(StreamEdge::getSourceId)
            .toList());
  }

  /** The task's group, in which the metrics have the same names in every job. */
  final MetricGroup taskMetrics() {
    return getContainingTask().getEnvironment().getMetricGroup().addGroup("millraceProbe");
  }

  final Traced<O> traced(O value, @Nullable Trace trace) {
    return new Traced<>(value, trace == null ? null : trace.sentBy(node));
  }

  final void execute(StreamRecord<R> record, I value, @Nullable Trace trace) throws Exception {
    downstream.setTimestamp(record);
    if (trace == null) {
      userFunction.flatMap(value, collector);
    } else {
      executeTraced(value, trace);
    }
  }

  private void executeTraced(I value, Trace trace) throws Exception {
    long transmissionMicros = Trace.nowMicros() - trace.sentMicros();
    current = trace;
    long start = System.nanoTime();
    userFunction.flatMap(value, collector);
    long executeNanos = System.nanoTime() - start;
    current = null;
    if (times != null) {
      times.add(trace, transmissionMicros, executeNanos);
    }
  }
}
