package io.millrace.split;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;

/** Windows opened by records, as one would write them for a single subtask. */
final class OpenedWindows extends KeyedProcessFunction<Integer, Event, String> {
  private final TreeMap<Long, List<Event>> byTime = new TreeMap<>();

  @Override
  public void processElement(Event event, Context context, Collector<String> out) {
    byTime.computeIfAbsent(event.time(), time -> new ArrayList<>()).add(event);
    long last = event.time() + Way.SIZE.toMillis() - 1;
    if (Way.opens(event) && last > context.timerService().currentWatermark()) {
      context.timerService().registerEventTimeTimer(last);
    }
  }

  @Override
  public void onTimer(long last, OnTimerContext context, Collector<String> out) {
    TimeWindow window = new TimeWindow(last + 1 - Way.SIZE.toMillis(), last + 1);
    var inside = byTime.subMap(window.getStart(), window.getEnd()).values();
    new Way.Digest(true).apply(window, inside.stream().flatMap(List::stream).toList(), out);
  }
}
