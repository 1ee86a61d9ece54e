package io.millrace.workload.text;

/** One row of a workload's table. It replaces an earlier row with the same id. */
public record Result(String id, String value) {
  /** Row numbers start again after this many, so that an endless run does not fill the disk. */
  private static final long ROWS = 1_000_000;

  public static Result numbered(long sequence, Object value) {
    return new Result(String.valueOf(sequence % ROWS), value.toString());
  }
}
