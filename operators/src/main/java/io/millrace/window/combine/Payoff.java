package io.millrace.window.combine;

/** Decides whether combining is worth its cost, from how much it has lately saved. */
final class Payoff {
  private static final long SAMPLE = 4096;
  private static final long REST_PER_RECORD_TRIED = 32;

  private long records;
  private long partials;
  private long resting;

  /** Whether to combine the next record. After a poor sample, records pass for a while. */
  boolean worthTrying() {
    if (resting > 0) {
      resting--;
      return false;
    }
    return true;
  }

  /** Notes that so many records left as so many partial results. */
  void flushed(long recordCount, long partialCount) {
    records += recordCount;
    partials += partialCount;
    if (records >= SAMPLE) {
      resting = 3 * partials > 2 * records ? REST_PER_RECORD_TRIED * records : 0;
      records = 0;
      partials = 0;
    }
  }
}
