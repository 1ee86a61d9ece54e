package io.millrace.window.operator;

import io.millrace.window.contents.Contents;
import java.io.Serializable;
import org.apache.flink.api.common.functions.Function;
import org.apache.flink.streaming.api.windowing.windows.Window;
import org.apache.flink.streaming.runtime.operators.windowing.functions.InternalWindowFunction;
import org.jspecify.annotations.Nullable;

/**
 * What the user's functions make of windows.
 *
 * @param inner the user's function inside the contents, which is opened and closed if it is rich
 * @param keyed whether a function may use keyed state, and so needs its key to be the current one
 */
public record Evaluation<I, V, O, K, W extends Window>(
    Contents.Factory<I, V> contents,
    @Nullable Function inner,
    InternalWindowFunction<V, O, K, W> function,
    boolean keyed)
    implements Serializable {}
