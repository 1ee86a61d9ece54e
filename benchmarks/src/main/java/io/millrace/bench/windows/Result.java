package io.millrace.bench.windows;

/** One window's result, in the form that every engine emits. A Flink POJO. */
public final class Result {
  public int keyHash;
  public long end;
  public long sum;
  public long max;

  static Result of(Object key, long end, long sum, long max) {
    Result result = new Result();
    result.keyHash = key.hashCode();
    result.end = end;
    result.sum = sum;
    result.max = max;
    return result;
  }
}
