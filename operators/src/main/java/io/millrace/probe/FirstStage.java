package io.millrace.probe;

import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/** Gives some records a trace. Their transmission time is how long they waited to be read. */
final class FirstStage<I, O> extends Stage<I, I, O, Traced<O>> {
  private static final long serialVersionUID = 1;

  private final Probe.Arrival<I> arrival;
  private final Sampler sampler = new Sampler();

  FirstStage(Probe.Arrival<I> arrival, FlatMapFunction<I, O> function) {
    super(function);
    this.arrival = arrival;
  }

  @Override
  StageTimes measureTimes() {
    return new StageTimes(taskMetrics(), List.of(Trace.OUTSIDE));
  }

  @Override
  public void processElement(StreamRecord<I> record) throws Exception {
    execute(record, record.getValue(), sampler.picks() ? begin(record.getValue()) : null);
  }

  @Override
  void emit(O value, @Nullable Trace trace, Collector<Traced<O>> downstream) {
    downstream.collect(traced(value, trace));
  }

  private Trace begin(I value) {
    ThreadLocalRandom random = ThreadLocalRandom.current();
    sampler.planNext(System.nanoTime(), random);
    long arrived = arrival.epochMillis(value) * 1000;
    return new Trace(random.nextLong(), arrived, arrived, Trace.OUTSIDE);
  }
}
