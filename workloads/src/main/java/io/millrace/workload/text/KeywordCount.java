package io.millrace.workload.text;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichFlatMapFunction;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/** Emits how often a word has come so far. Its input is keyed by the word. */
public final class KeywordCount extends RichFlatMapFunction<String, Result> {
  private transient @Nullable ValueState<Long> counts;

  @Override
  public void open(OpenContext context) {
    counts = getRuntimeContext().getState(new ValueStateDescriptor<>("occurrences", Types.LONG));
  }

  @Override
  public void flatMap(String word, Collector<Result> out) throws Exception {
    long count = requireNonNullElse(requireNonNull(counts).value(), 0L) + 1;
    counts.update(count);
    out.collect(new Result(word, String.valueOf(count)));
  }
}
