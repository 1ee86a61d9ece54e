package io.millrace.split.merge;

import java.util.Collection;
import java.util.List;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner;
import org.apache.flink.streaming.api.windowing.triggers.EventTimeTrigger;
import org.apache.flink.streaming.api.windowing.triggers.Trigger;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;

/** Puts a window's result back in that window, whose last instant is the result's timestamp. */
public final class SameWindow extends WindowAssigner<Object, TimeWindow> {
  private final long size;

  public SameWindow(long size) {
    this.size = size;
  }

  @Override
  public Collection<TimeWindow> assignWindows(
      Object result, long last, WindowAssignerContext context) {
    return List.of(new TimeWindow(last + 1 - size, last + 1));
  }

  @Override
  public Trigger<Object, TimeWindow> getDefaultTrigger() {
    return EventTimeTrigger.create();
  }

  @Override
  public TypeSerializer<TimeWindow> getWindowSerializer(ExecutionConfig config) {
    return new TimeWindow.Serializer();
  }

  @Override
  public boolean isEventTime() {
    return true;
  }

  @Override
  public String toString() {
    return "SameWindow(" + size + ")";
  }
}
