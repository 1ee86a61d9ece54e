package io.millrace.window.contents;

import java.util.List;
import org.apache.flink.api.common.functions.Function;
import org.jspecify.annotations.Nullable;

/**
 * A function of a window's records alone: not of its bounds, its key, the time or any state. Equal
 * records in equal order give an equal result, so it is called only when they have changed.
 */
@FunctionalInterface
public interface ContentsFunction<T, V> extends Function {
  /** The records come in arrival order, and must not be changed. Null is as from getResult. */
  @Nullable V apply(List<T> records);
}
