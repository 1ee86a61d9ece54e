package io.millrace.bench.autopilot.jobs;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import io.millrace.workload.load.Event;
import io.millrace.workload.stage.Work;
import java.util.SplittableRandom;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.jspecify.annotations.Nullable;

/** Reads its key's profile and writes it back as random bytes, which RocksDB cannot compress. */
final class ProfileUpdate extends RichMapFunction<Event, Event> {
  private static final int PROFILE_BYTES = 512;

  private final Work work;
  private transient @Nullable ValueState<byte[]> profiles;

  ProfileUpdate(Work work) {
    this.work = work;
  }

  @Override
  public void open(OpenContext context) {
    profiles = getRuntimeContext().getState(new ValueStateDescriptor<>("profile", byte[].class));
  }

  @Override
  public Event map(Event event) throws Exception {
    work.perform();
    ValueState<byte[]> state = requireNonNull(profiles);
    byte[] profile = requireNonNullElseGet(state.value(), () -> new byte[PROFILE_BYTES]);
    new SplittableRandom(event.sequence()).nextBytes(profile);
    state.update(profile);
    return event;
  }
}
