package io.millrace.workload.stage;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.millrace.workload.load.Event;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.jspecify.annotations.Nullable;

/** Counts a keyed stream's events in keyed state, and spends some {@link Work} on each. */
public final class CountStage extends RichMapFunction<Event, CountStage.Counted> {
  /** An event, and how many with its key have come so far, itself included. */
  public record Counted(Event event, long count) {}

  private final Work work;
  private transient @Nullable ValueState<Long> seen;

  public CountStage(Work work) {
    this.work = work;
  }

  @Override
  public void open(OpenContext context) {
    seen = getRuntimeContext().getState(new ValueStateDescriptor<>("count", Types.LONG));
  }

  @Override
  public Counted map(Event event) throws Exception {
    work.perform();
    ValueState<Long> state = requireNonNull(seen);
    long count = requireNonNullElse(state.value(), 0L) + 1;
    state.update(count);
    return new Counted(event, count);
  }
}
