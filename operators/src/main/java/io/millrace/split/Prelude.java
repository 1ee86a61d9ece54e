package io.millrace.split;

import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.operators.StreamOperatorFactory;

/**
 * An operator that serves the next one, and so has to share its subtasks. A shuffle between the two
 * would undo its work without a sign, so a parallelism that is set on either holds for both.
 */
class Prelude<T> extends Stages<T> {
  Prelude(SingleOutputStreamOperator<T> last, Map<String, SingleOutputStreamOperator<?>> hidden) {
    super(last, hidden, List.of(last));
  }

  @Override
  protected <R> SingleOutputStreamOperator<R> doTransform(
      String name, TypeInformation<R> type, StreamOperatorFactory<R> operator) {
    SingleOutputStreamOperator<R> next = super.doTransform(name, type, operator);
    matchParallelism(next, this);
    return new Stages<>(next, Map.of(), List.of(next, this));
  }
}
