package io.millrace.bench.autopilot.jobs;

import static java.util.Objects.requireNonNull;

import io.millrace.workload.load.Event;
import io.millrace.workload.stage.Work;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.streaming.api.functions.co.RichCoFlatMapFunction;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/** Emits an event once both of its copies have come, and spends some work on each such pair. */
final class PairJoin extends RichCoFlatMapFunction<Event, Event, Event> {
  private final Work work;
  private transient @Nullable ValueState<Event> unpaired;

  PairJoin(Work work) {
    this.work = work;
  }

  @Override
  public void open(OpenContext context) {
    unpaired = getRuntimeContext().getState(new ValueStateDescriptor<>("unpaired", Event.class));
  }

  @Override
  public void flatMap1(Event event, Collector<Event> out) throws Exception {
    ValueState<Event> first = requireNonNull(unpaired);
    if (first.value() == null) {
      first.update(event);
    } else {
      first.clear();
      work.perform();
      out.collect(event);
    }
  }

  @Override
  public void flatMap2(Event event, Collector<Event> out) throws Exception {
    flatMap1(event, out);
  }
}
