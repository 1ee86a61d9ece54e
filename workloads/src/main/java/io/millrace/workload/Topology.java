package io.millrace.workload;

import static org.apache.flink.util.Preconditions.checkArgument;

import io.millrace.probe.Probe;
import io.millrace.probe.Traced;
import io.millrace.workload.load.Event;
import io.millrace.workload.load.Load;
import io.millrace.workload.load.Rate;
import io.millrace.workload.text.Result;
import io.millrace.workload.text.Sentence;
import io.millrace.workload.text.SqliteSink;
import io.millrace.workload.text.Text;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Puts a text workload together: named stages under the probe, from sentences to SQLite. */
final class Topology {
  private static final String STORE = "store";

  private final StreamExecutionEnvironment job;
  private final TextOptions options;
  private final Load load;
  private final Text text;
  private final List<String> stages = new ArrayList<>();

  Topology(StreamExecutionEnvironment job, TextOptions options, double rate, Text.Limit limit) {
    this.job = job;
    this.options = options;
    load = options.load.applyTo(Load.of(new Rate.Constant(rate)));
    text = options.text(limit);
  }

  /**
   * A source of sentences, grouped for the stages that read it.
   *
   * @param index of the source within the job, which gives it keys of its own
   */
  DataStream<Traced<Sentence>> sentences(String name, int index) {
    DataStream<Event> events = load.withSeed(load.seed() + index).addTo(job, name);
    DataStream<Traced<Sentence>> sentences =
        Probe.first(events, Event::dueMillis, text, TypeInformation.of(Sentence.class));
    stages.add(name);
    place(events.getTransformation(), name, name);
    place(sentences.getTransformation(), name + "-text", name);
    return options.byKey
        ? sentences.keyBy(it -> it.value().key(), Types.INT)
        : sentences.rebalance();
  }

  <I, O> DataStream<Traced<O>> stage(
      String name, DataStream<Traced<I>> input, Class<O> type, FlatMapFunction<I, O> function) {
    DataStream<Traced<O>> stage = Probe.next(input, function, TypeInformation.of(type));
    stages.add(name);
    place(stage.getTransformation(), name, name);
    return stage;
  }

  /** Ends the job with a table of two columns, each given with its type. */
  void store(DataStream<Traced<Result>> results, String table, String id, String value) {
    DataStream<Result> rows =
        Probe.last(results, (row, out) -> out.collect(row), TypeInformation.of(Result.class));
    SqliteSink sink = new SqliteSink(options.out, table, id, value);
    stages.add(STORE);
    place(rows.getTransformation(), STORE, STORE);
    place(rows.sinkTo(sink).getTransformation(), "sqlite", STORE);
    for (String named : options.parallelism.keySet()) {
      checkArgument(
          stages.contains(named),
          "There is no stage '%s'; choose from: %s.",
          named,
          String.join(", ", stages));
    }
  }

  private void place(Transformation<?> operator, String name, String stage) {
    operator.setName(name);
    operator.setUid(name);
    Integer subtasks = options.parallelism.get(stage);
    if (subtasks != null) {
      checkArgument(subtasks >= 1, "The parallelism of %s must be at least 1.", stage);
      operator.setParallelism(subtasks);
    }
  }
}
