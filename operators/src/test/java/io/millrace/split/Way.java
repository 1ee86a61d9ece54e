package io.millrace.split;

import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.stream.StreamSupport;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.windowing.AllWindowFunction;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;

/** Each splitter beside the sequential job whose results it has to give. */
enum Way {
  HOT_KEYS {
    @Override
    DataStream<String> split(DataStream<Event> events) {
      return Splits.hotKeys(events, Event::key)
          .sliding(SIZE, SLIDE, OFFSET)
          .aggregate(new Total(), new Label<>());
    }

    @Override
    DataStream<String> sequential(DataStream<Event> events) {
      return events.keyBy(Event::key).window(WINDOWS).aggregate(new Total(), new Label<>());
    }
  },
  PANES {
    @Override
    DataStream<String> split(DataStream<Event> events) {
      return Splits.windowAll(events, SIZE, SLIDE, OFFSET).mergeable().aggregate(new Total());
    }

    @Override
    DataStream<String> sequential(DataStream<Event> events) {
      return events.windowAll(WINDOWS).aggregate(new Total());
    }
  },
  BATCHES {
    @Override
    DataStream<String> split(DataStream<Event> events) {
      return Splits.windowAll(events, SIZE, SLIDE, OFFSET)
          .apply(new Digest(events.getParallelism() == 1));
    }

    @Override
    DataStream<String> sequential(DataStream<Event> events) {
      return events.windowAll(WINDOWS).apply(new Digest(true));
    }
  },
  OPENED_BY_RECORDS {
    @Override
    DataStream<String> split(DataStream<Event> events) {
      return Splits.windowAll(events, Way::opens, SIZE)
          .apply(new Digest(events.getParallelism() == 1));
    }

    @Override
    DataStream<String> sequential(DataStream<Event> events) {
      return events.keyBy(event -> 0).process(new OpenedWindows());
    }
  },
  ORDERED {
    @Override
    DataStream<String> split(DataStream<Event> events) {
      return Splits.ordered(events).flatMap(Way::repeat, Types.STRING);
    }

    @Override
    DataStream<String> sequential(DataStream<Event> events) {
      return events.flatMap(Way::repeat, Types.STRING);
    }
  },
  BY_COST {
    @Override
    DataStream<String> split(DataStream<Event> events) {
      return Splits.byCost(events, Event::key).flatMap(Way::repeat, Types.STRING);
    }

    @Override
    DataStream<String> sequential(DataStream<Event> events) {
      return ORDERED.sequential(events);
    }
  };

  static final Duration SIZE = Duration.ofMillis(350);
  static final Duration SLIDE = Duration.ofMillis(100);
  static final Duration OFFSET = Duration.ofMillis(30);
  static final SlidingEventTimeWindows WINDOWS = SlidingEventTimeWindows.of(SIZE, SLIDE, OFFSET);

  abstract DataStream<String> split(DataStream<Event> events);

  abstract DataStream<String> sequential(DataStream<Event> events);

  long seed() {
    return name().hashCode();
  }

  boolean keepsOrder() {
    return this != HOT_KEYS && this != BY_COST;
  }

  boolean hasWindows() {
    return this != ORDERED && this != BY_COST;
  }

  static boolean opens(Event event) {
    return event.key() >= 197;
  }

  /** None, one or two results. */
  private static void repeat(Event event, Collector<String> out) {
    Pace.atWorker(1);
    for (int copy = 0; copy < event.key() % 3; copy++) {
      out.collect(event.number() + "/" + copy);
    }
  }

  static final class Total implements AggregateFunction<Event, long[], String> {
    @Override
    public long[] createAccumulator() {
      return new long[2];
    }

    @Override
    public long[] add(Event event, long[] total) {
      Pace.atWorker(1);
      return merge(total, new long[] {1, event.number()});
    }

    @Override
    public long[] merge(long[] total, long[] other) {
      Arrays.setAll(total, i -> total[i] + other[i]);
      return total;
    }

    @Override
    public String getResult(long[] total) {
      return Arrays.toString(total);
    }
  }

  static final class Label<V> extends ProcessWindowFunction<V, String, Integer, TimeWindow> {
    @Override
    public void process(Integer key, Context context, Iterable<V> value, Collector<String> out) {
      out.collect(key + " " + context.window() + " " + value.iterator().next());
    }
  }

  /** Two results a window, the second of which depends on the order of records if they have one. */
  record Digest(boolean inOrder) implements AllWindowFunction<Event, String, TimeWindow> {
    @Override
    public void apply(TimeWindow window, Iterable<Event> events, Collector<String> out) {
      Pace.atWorker((int) SLIDE.toMillis());
      List<Long> numbers =
          StreamSupport.stream(events.spliterator(), false).map(Event::number).toList();
      out.collect(window + " holds " + new HashSet<>(numbers).hashCode() + " in " + numbers.size());
      if (inOrder) {
        out.collect("in order " + numbers.hashCode());
      }
    }
  }
}
