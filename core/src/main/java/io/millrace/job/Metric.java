package io.millrace.job;

import static io.millrace.job.Metric.Category.COMMUNICATION;
import static io.millrace.job.Metric.Category.COMPUTATION;
import static io.millrace.job.Metric.Category.CONTAINER_COST;
import static io.millrace.job.Metric.Category.INPUT_AND_OUTPUT;
import static io.millrace.job.Metric.Category.MEMORY;
import static io.millrace.job.Metric.Category.SCHEDULER;
import static io.millrace.job.Metric.Category.THREADS_AND_CPU;
import static io.millrace.job.Metric.Role.INPUT;
import static io.millrace.job.Metric.Role.RESULT;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/**
 * The catalogue: every metric of an operator and an interval, with its class and its formula. The
 * classes and formulas are those of "Performance prediction of data streams on high-performance
 * architecture". A value that was not measured is NaN.
 */
@SuppressWarnings("ImmutableEnumChecker") // The formulas hold no state.
public enum Metric {
  HEAP_AVAILABLE_PERCENT(
      MEMORY, INPUT, row -> 100 * (1 - row.jvm().heapUsedBytes() / row.jvm().heapMaxBytes())),
  GC_MS_PER_MINUTE(MEMORY, INPUT, row -> 60_000 * row.activity().gcShare()),

  THREAD_SHARE_PERCENT(
      THREADS_AND_CPU,
      INPUT,
      row -> 100 * Math.abs(1 - row.probed(ProbeSample::daemonThreads) / row.jvm().threads())),
  CORE_IDLE_PERCENT(THREADS_AND_CPU, INPUT, row -> 100 * (1 - row.coreShare())),

  BACK_PRESSURE_MS_PER_MINUTE(
      COMMUNICATION, INPUT, row -> 60_000 * row.mean(Activity.Subtask::backPressured)),
  BYTES_IN_PER_SECOND(COMMUNICATION, INPUT, row -> row.activity().sum(Activity.Subtask::bytesIn)),
  BACKLOG_RECORDS(COMMUNICATION, RESULT, row -> row.activity().backlog()),
  TRANSMISSION_LATENCY_MS(COMMUNICATION, RESULT, row -> 1000 * row.transmissionLatency()),
  DELAY_P95_MS(COMMUNICATION, RESULT, row -> 1000 * row.probed(ProbeSample::delaySeconds)),

  EXECUTE_LATENCY_MS(COMPUTATION, RESULT, row -> 1000 * row.executeLatency()),
  BUSY_MS_PER_RECORD(
      COMPUTATION,
      RESULT,
      row -> 1000 * row.activity().sum(Activity.Subtask::busy) / row.activity().in()),
  BUSY_PERCENT(COMPUTATION, RESULT, row -> 100 * row.mean(Activity.Subtask::busy)),

  UPTIME_SECONDS(SCHEDULER, INPUT, MetricRow::uptimeSeconds),

  PARALLELISM(CONTAINER_COST, INPUT, row -> row.activity().parallelism()),
  SLOTS(CONTAINER_COST, INPUT, row -> row.end().parallelism().slots(row.end().graph())),
  CORES(CONTAINER_COST, INPUT, row -> row.jvm().taskManagers() * row.jvm().coresEach()),
  HEAP_MB(CONTAINER_COST, INPUT, row -> row.jvm().taskManagers() * row.jvm().heapMaxBytes() / 1e6),
  STATE_MB(
      CONTAINER_COST,
      INPUT,
      row -> row.end().checkpoints().latest().map(it -> it.bytes() / 1e6).orElse(Double.NaN)),

  RECORDS_IN_PER_SECOND(INPUT_AND_OUTPUT, INPUT, row -> row.activity().in()),
  RECORDS_OUT_PER_SECOND(INPUT_AND_OUTPUT, INPUT, row -> row.activity().out()),
  BUSIEST_SUBTASK_IN_PER_SECOND(
      INPUT_AND_OUTPUT, INPUT, row -> row.activity().max(Activity.Subtask::in)),
  RESTARTS(INPUT_AND_OUTPUT, INPUT, row -> row.end().restarts());

  /** The seven classes. */
  public enum Category {
    MEMORY,
    THREADS_AND_CPU,
    COMMUNICATION,
    COMPUTATION,
    SCHEDULER,
    CONTAINER_COST,
    INPUT_AND_OUTPUT
  }

  /** A result is a latency, or one in another form, and so never an input of a model. */
  enum Role {
    INPUT,
    RESULT
  }

  private final Category category;
  private final Role role;
  private final ToDoubleFunction<MetricRow> formula;

  Metric(Category category, Role role, ToDoubleFunction<MetricRow> formula) {
    this.category = category;
    this.role = role;
    this.formula = formula;
  }

  /** The metrics that a model may predict from. */
  public static List<Metric> inputs() {
    return Arrays.stream(values()).filter(metric -> metric.role == INPUT).toList();
  }

  public Category category() {
    return category;
  }

  /** Its name in tables. */
  public String column() {
    return name().toLowerCase(Locale.ROOT);
  }

  public double of(MetricRow row) {
    double value = formula.applyAsDouble(row);
    return Double.isFinite(value) ? value : Double.NaN;
  }
}
