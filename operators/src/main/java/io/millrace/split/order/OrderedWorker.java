package io.millrace.split.order;

import io.millrace.split.route.Lanes;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.functions.Function;
import org.apache.flink.api.common.functions.util.CopyingListCollector;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.api.java.tuple.Tuple4;
import org.apache.flink.streaming.api.operators.AbstractUdfStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.Collector;

/**
 * Answers each numbered record with one entry, however many results it has: the sequence, the salt
 * that leads to its merger, the number and the results.
 */
public final class OrderedWorker<F extends Function, T, R>
    extends AbstractUdfStreamOperator<Tuple4<Long, Integer, Long, List<R>>, F>
    implements OneInputStreamOperator<
        Tuple3<Long, Long, List<T>>, Tuple4<Long, Integer, Long, List<R>>> {
  /** Calls a function, which stays the operator's own so that Flink opens and checkpoints it. */
  public interface Call<F, T, R> extends Serializable {
    void on(F function, T record, Collector<R> out) throws Exception;
  }

  private final Call<F, T, R> call;
  private final TypeInformation<R> type;

  private transient Lanes mergers;
  private transient TypeSerializer<R> serializer;

  @SuppressWarnings("NullAway.Init") // open() sets the transient fields.
  public OrderedWorker(F function, Call<F, T, R> call, TypeInformation<R> type) {
    super(function);
    this.call = call;
    this.type = type;
  }

  @Override
  public void open() throws Exception {
    super.open();
    mergers = Lanes.behind(this);
    serializer = getRuntimeContext().createSerializer(type);
  }

  @Override
  public void processElement(StreamRecord<Tuple3<Long, Long, List<T>>> element) throws Exception {
    Tuple3<Long, Long, List<T>> numbered = element.getValue();
    List<R> results = new ArrayList<>(1);
    // A function may fill one object again for each of its results.
    Collector<R> out = new CopyingListCollector<>(results, serializer);
    for (T record : numbered.f2) {
      call.on(userFunction, record, out);
    }
    int salt = Sequence.salt(numbered.f0, mergers);
    output.collect(element.replace(Tuple4.of(numbered.f0, salt, numbered.f1, results)));
  }
}
