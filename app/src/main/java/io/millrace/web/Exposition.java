package io.millrace.web;

import io.millrace.job.Units;
import io.millrace.web.view.JobRow;
import io.millrace.web.view.Overview;
import io.prometheus.metrics.config.EscapingScheme;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** The overview as Prometheus metrics. A figure that is unknown or out of date has no sample. */
final class Exposition {
  /** What the metrics that are sums cover. */
  static final Duration DAY = Duration.ofDays(1);

  static final String CONTENT_TYPE = PrometheusTextFormatWriter.CONTENT_TYPE;

  private final MetricSnapshots.Builder metrics = MetricSnapshots.builder();

  private Exposition() {}

  static void write(Overview overview, Health health, OutputStream out) throws IOException {
    List<JobRow> lately =
        overview.jobs().stream()
            .filter(it -> it.status() != JobRow.Status.OFF)
            .filter(it -> it.seenAt() > overview.until() - Units.seconds(DAY))
            .toList();
    Exposition exposition = new Exposition();
    exposition.addPast(lately);
    exposition.addPresent(
        lately.stream().filter(it -> overview.current() && it.status().isSeen()).toList());
    if (health.loop()) {
      exposition.add(
          "loops",
          "The jobs whose control loop is in each state.",
          health.jobs().entrySet().stream()
              .map(it -> point(Labels.of("state", it.getKey()), it.getValue())));
    }
    PrometheusTextFormatWriter.create()
        .write(out, exposition.metrics.build(), EscapingScheme.UNDERSCORE_ESCAPING);
  }

  private void addPast(List<JobRow> jobs) {
    add(
        "last_seen_timestamp_seconds",
        "When the job's newest sample was taken.",
        jobs,
        JobRow::seenAt);
    add("day_rescales", "Rescales in the last day.", jobs, it -> it.cost().rescales());
    add(
        "day_late_ratio",
        "The share of the last day that it was late.",
        jobs,
        it -> it.cost().latePercent() / 100);
    add(
        "day_used_slot_seconds",
        "Slot-time used in the last day.",
        jobs,
        it -> 3600 * it.cost().slotHours());
    add(
        "day_saved_slot_seconds",
        "Slot-time saved in the last day.",
        jobs,
        it -> 3600 * it.cost().saved());
    add(
        "day_on_offer_slot_seconds",
        "Slot-time that rescaling would have saved.",
        jobs,
        it -> 3600 * it.cost().onOffer());
  }

  private void addPresent(List<JobRow> jobs) {
    add(
        "slots",
        "The slots that the job holds.",
        jobs,
        it -> it.slots() == null ? Double.NaN : it.slots());
    add("arrivals_per_second", "The records that arrive at its sources.", jobs, JobRow::rate);
    add("delay_seconds", "The 95th-percentile delay.", jobs, JobRow::delaySeconds);
    add("objective_seconds", "The objective for the delay.", jobs, JobRow::sloSeconds);
    add(
        "late",
        "1 while it misses its objective or falls behind.",
        jobs.stream().filter(it -> it.status() != JobRow.Status.UNKNOWN).toList(),
        it -> it.status() == JobRow.Status.LATE ? 1 : 0);
    flag("mode", "1 for the job's mode.", jobs, it -> Stream.ofNullable(it.mode()));
    flag(
        "note",
        "1 for the topic of each note that holds.",
        jobs,
        job -> job.notes().stream().map(it -> it.topic().name().toLowerCase(Locale.ROOT)));
  }

  private void flag(
      String name, String help, List<JobRow> jobs, Function<JobRow, Stream<String>> values) {
    add(
        "job_" + name,
        help,
        jobs.stream()
            .flatMap(job -> values.apply(job).map(it -> point(labels(job).add(name, it), 1))));
  }

  private void add(String name, String help, List<JobRow> jobs, ToDoubleFunction<JobRow> value) {
    add("job_" + name, help, jobs.stream().map(it -> point(labels(it), value.applyAsDouble(it))));
  }

  private void add(String name, String help, Stream<GaugeDataPointSnapshot> points) {
    GaugeSnapshot.Builder gauge = GaugeSnapshot.builder().name("millrace_" + name).help(help);
    points.filter(it -> Double.isFinite(it.getValue())).forEach(gauge::dataPoint);
    metrics.metricSnapshot(gauge.build());
  }

  /** Prometheus keeps {@code job} for the scrape, and {@code cluster} often means Kubernetes. */
  private static Labels labels(JobRow job) {
    return Labels.of("flink_cluster", job.cluster(), "flink_job", job.name());
  }

  private static GaugeDataPointSnapshot point(Labels labels, double value) {
    return GaugeDataPointSnapshot.builder().labels(labels).value(value).build();
  }
}
