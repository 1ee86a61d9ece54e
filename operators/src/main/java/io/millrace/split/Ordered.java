package io.millrace.split;

import io.millrace.split.order.Numberer;
import io.millrace.split.order.OrderedMerger;
import io.millrace.split.order.OrderedWorker;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.api.common.functions.Function;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.api.java.tuple.Tuple4;
import org.apache.flink.api.java.typeutils.TypeExtractor;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;

/**
 * A stream waiting for a function that many workers will run. The results come at the input's
 * parallelism, each input subtask's in the order of its records.
 */
public final class Ordered<T> {
  private final DataStream<T> stream;

  Ordered(DataStream<T> stream) {
    this.stream = stream;
  }

  public <R> SingleOutputStreamOperator<R> map(MapFunction<T, R> function) {
    return map(function, TypeExtractor.getMapReturnTypes(function, stream.getType(), "map", true));
  }

  public <R> SingleOutputStreamOperator<R> map(
      MapFunction<T, R> function, TypeInformation<R> type) {
    return run(function, (map, record, out) -> out.collect(map.map(record)), type);
  }

  public <R> SingleOutputStreamOperator<R> flatMap(FlatMapFunction<T, R> function) {
    return flatMap(
        function, TypeExtractor.getFlatMapReturnTypes(function, stream.getType(), "flatMap", true));
  }

  public <R> SingleOutputStreamOperator<R> flatMap(
      FlatMapFunction<T, R> function, TypeInformation<R> type) {
    return run(function, FlatMapFunction::flatMap, type);
  }

  private <F extends Function, R> SingleOutputStreamOperator<R> run(
      F function, OrderedWorker.Call<F, T, R> call, TypeInformation<R> type) {
    TypeInformation<Tuple3<Long, Long, List<T>>> numbered =
        Types.TUPLE(Types.LONG, Types.LONG, Types.LIST(stream.getType()));
    TypeInformation<Tuple4<Long, Integer, Long, List<R>>> answers =
        Types.TUPLE(Types.LONG, Types.INT, Types.LONG, Types.LIST(Functions.known(type)));
    TypeInformation<Tuple2<Long, Integer>> sequence = Types.TUPLE(Types.LONG, Types.INT);

    var split = Stages.split(stream, "Number", numbered, new Numberer<>());
    var work =
        split
            .rebalance()
            .transform(
                "Work in any order",
                answers,
                new OrderedWorker<>(Functions.clean(stream, function), call, type));
    SingleOutputStreamOperator<R> merge =
        work.keyBy(answer -> Tuple2.of(answer.f0, answer.f1), sequence)
            .transform("Restore order", type, new OrderedMerger<>(type));
    Stages.matchParallelism(merge, split);
    return new Stages<>(merge, Map.of("split", split, "work", work), List.of(work));
  }
}
