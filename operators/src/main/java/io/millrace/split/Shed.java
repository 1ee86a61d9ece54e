package io.millrace.split;

import java.util.Map;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.util.OutputTag;

/** The records that load shedding keeps. */
public final class Shed<T> extends Prelude<T> {
  private final OutputTag<T> dropped;

  Shed(SingleOutputStreamOperator<T> shedder, OutputTag<T> dropped) {
    super(shedder, Map.of());
    this.dropped = dropped;
  }

  /** All other records, with their timestamps. */
  public DataStream<T> dropped() {
    return getSideOutput(dropped);
  }
}
