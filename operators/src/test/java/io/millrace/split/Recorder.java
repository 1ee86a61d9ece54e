package io.millrace.split;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Notes each result exactly once, with its timestamp and its turn. It is chained to the operator
 * under test, so the turns are that operator's order.
 */
final class Recorder extends AbstractStreamOperator<Void>
    implements OneInputStreamOperator<String, Void> {
  static final String LATE = " late";
  private static final AtomicLong TURNS = new AtomicLong();
  private static final Map<UUID, Map<Long, String>> FINISHED = new ConcurrentHashMap<>();

  private final UUID name = UUID.randomUUID();
  private transient ListState<Tuple2<Long, String>> noted;
  private long watermark = Long.MIN_VALUE;

  static UUID attach(DataStream<String> results) {
    Recorder recorder = new Recorder();
    FINISHED.put(recorder.name, new ConcurrentHashMap<>());
    results.transform("Record", Types.VOID, recorder).setParallelism(results.getParallelism());
    return recorder.name;
  }

  static List<String> take(UUID name) {
    return List.copyOf(new TreeMap<>(FINISHED.remove(name)).values());
  }

  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    TypeInformation<Tuple2<Long, String>> type = Types.TUPLE(Types.LONG, Types.STRING);
    noted = context.getOperatorStateStore().getListState(new ListStateDescriptor<>("noted", type));
  }

  @Override
  public void processElement(StreamRecord<String> result) throws Exception {
    String lateness = result.hasTimestamp() && result.getTimestamp() <= watermark ? LATE : "";
    noted.add(
        Tuple2.of(
            TURNS.incrementAndGet(), result.getValue() + " @" + result.getTimestamp() + lateness));
  }

  @Override
  public void processWatermark(Watermark mark) {
    watermark = mark.getTimestamp();
  }

  @Override
  public void finish() throws Exception {
    noted.get().forEach(result -> FINISHED.get(name).put(result.f0, result.f1));
  }
}
