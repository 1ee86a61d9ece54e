package io.millrace.split.hot;

import static java.util.Objects.requireNonNull;

import io.millrace.split.route.Lanes;
import io.millrace.split.route.Splitter;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.metrics.Counter;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Gives each record the salt that {@link Choices} picks. It needs no state, since a key's parts are
 * merged wherever they were made.
 */
public final class KeySplitter<T, K> extends Splitter<T, Tuple2<Integer, T>> {
  private final KeySelector<T, K> selector;

  private transient Choices choices;
  private transient Counter moved;

  @SuppressWarnings("NullAway.Init") // open() sets the transient fields.
  public KeySplitter(KeySelector<T, K> selector) {
    this.selector = selector;
  }

  @Override
  public void open() throws Exception {
    super.open();
    int subtask = getRuntimeContext().getTaskInfo().getIndexOfThisSubtask();
    choices = new Choices(Lanes.behind(this), subtask);
    moved = metrics.counter("splitMovedRecords");
    metrics.gauge("splitHotKeys", choices::hotKeys);
  }

  @Override
  public void processElement(StreamRecord<T> element) throws Exception {
    K key = requireNonNull(selector.getKey(element.getValue()), "A record's key is null.");
    int salt = choices.salt(Lanes.hash(key));
    if (salt != 0) {
      moved.inc();
    }
    output.collect(element.replace(Tuple2.of(salt, element.getValue()), timestampOf(element)));
  }
}
