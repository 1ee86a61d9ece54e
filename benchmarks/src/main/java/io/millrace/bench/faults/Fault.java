package io.millrace.bench.faults;

import static io.millrace.bench.faults.Fault.Moment.AFTER_REQUEST;
import static io.millrace.bench.faults.Fault.Moment.AS_LOAD_SURGES;
import static io.millrace.bench.faults.Fault.Moment.BEFORE_REQUEST;
import static io.millrace.bench.faults.Fault.Moment.HIGH_LOAD;
import static io.millrace.bench.faults.Fault.Moment.LOW_LOAD;

import java.util.List;
import java.util.Locale;

/**
 * One fault of the run.
 *
 * @param seconds from its beginning until it is mended
 */
record Fault(Kind kind, int seconds, Moment moment) {
  /** Each surge is followed by enough low load for the job to shrink before the next. */
  static final List<Fault> PLAN =
      List.of(
          new Fault(Kind.MILLRACE, 1, BEFORE_REQUEST),
          new Fault(Kind.TASKMANAGER, 0, HIGH_LOAD),
          new Fault(Kind.TRUNCATED, 5, HIGH_LOAD),
          new Fault(Kind.CLOCK_AHEAD, 5, LOW_LOAD),
          new Fault(Kind.SLOW, 4, LOW_LOAD),
          new Fault(Kind.FULL_STORE, 5, LOW_LOAD),
          new Fault(Kind.SERVER_ERROR, 4, LOW_LOAD),
          new Fault(Kind.SERVER_ERROR, 4, BEFORE_REQUEST),
          new Fault(Kind.MILLRACE, 3, HIGH_LOAD),
          new Fault(Kind.JOBMANAGER, 12, HIGH_LOAD),
          new Fault(Kind.LOCKED_STORE, 8, LOW_LOAD),
          new Fault(Kind.CLOCK_BEHIND, 5, LOW_LOAD),
          new Fault(Kind.TRUNCATED, 4, LOW_LOAD),
          new Fault(Kind.JOBMANAGER, 4, LOW_LOAD),
          new Fault(Kind.MILLRACE, 1, AFTER_REQUEST),
          new Fault(Kind.ALL_TASKMANAGERS, 2, HIGH_LOAD),
          new Fault(Kind.CLOCK_AHEAD, 5, HIGH_LOAD),
          new Fault(Kind.FULL_STORE, 8, LOW_LOAD),
          new Fault(Kind.SLOW, 7, LOW_LOAD),
          new Fault(Kind.SERVER_ERROR, 8, LOW_LOAD),
          new Fault(Kind.FULL_STORE, 6, AS_LOAD_SURGES),
          new Fault(Kind.SLOW, 4, HIGH_LOAD),
          new Fault(Kind.CLOCK_BEHIND, 5, HIGH_LOAD),
          new Fault(Kind.TASKMANAGER, 0, LOW_LOAD),
          new Fault(Kind.LOCKED_STORE, 4, LOW_LOAD),
          new Fault(Kind.JOBMANAGER, 6, LOW_LOAD),
          new Fault(Kind.TRUNCATED, 3, AFTER_REQUEST),
          new Fault(Kind.SERVER_ERROR, 4, HIGH_LOAD),
          new Fault(Kind.MILLRACE, 1, LOW_LOAD),
          new Fault(Kind.TASKMANAGER, 0, LOW_LOAD),
          new Fault(Kind.LOCKED_STORE, 6, LOW_LOAD),
          new Fault(Kind.JOBMANAGER, 6, AS_LOAD_SURGES));

  /** When a fault begins. In the last three the load surges past the job's capacity. */
  enum Moment {
    LOW_LOAD,
    HIGH_LOAD,
    AS_LOAD_SURGES,
    /** Millrace has stored its decision to grow, and the request is lost on its way. */
    BEFORE_REQUEST,
    /** Flink has taken that request, and Millrace has not had the reply. */
    AFTER_REQUEST;

    boolean needsGrowth() {
      return this != LOW_LOAD && this != HIGH_LOAD;
    }
  }

  @Override
  public String toString() {
    String when = moment.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    return "%s, %d s, %s".formatted(kind, seconds, when);
  }
}
