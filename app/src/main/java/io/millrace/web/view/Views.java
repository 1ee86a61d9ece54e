package io.millrace.web.view;

import io.millrace.job.JobKey;
import io.millrace.result.DiagnosisReport;
import io.millrace.result.OutlookReport;
import io.millrace.result.WhatIf;
import io.millrace.scale.loop.Decision;
import io.millrace.scale.loop.Sample;
import io.millrace.scale.loop.Standing;
import io.millrace.store.Excerpt;
import io.millrace.store.Roster;
import io.millrace.store.Store;
import io.millrace.watch.Pulse;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Makes each view from a store. A range ends at the newest sample, however old that is. */
public final class Views {
  private static final int CHART_STEPS = 1000;
  private static final int MOST_DECISIONS = 200;

  /** Flink books a wait up to five seconds late, so rates are taken over more than that. */
  private static final int SAMPLES_MEASURED = 10;

  private static final List<String> WHAT_IF_RATES = List.of("0.5x", "1x", "2x", "4x");

  private final Store store;
  private final Roster roster;
  private final Optional<Pulse> pulse;
  private final InstantSource clock;

  /**
   * @param pulse of the loop that runs in this process, if one does
   */
  public Views(Store store, Optional<Pulse> pulse, InstantSource clock) {
    this.store = store;
    this.roster = new Roster(store);
    this.pulse = pulse;
    this.clock = clock;
  }

  public Overview overview(Duration range) {
    return overview(range, job -> true);
  }

  public Overview overview(Duration range, Predicate<JobKey> selected) {
    List<Roster.Entry> all = roster.all(clock.instant().plus(Rows.FRESH));
    List<Roster.Entry> jobs = all.stream().filter(it -> selected.test(it.key())).toList();
    Optional<Instant> until = jobs.stream().map(Roster.Entry::seenAt).max(Instant::compareTo);
    Rows joined = new Rows(store, pulse);
    List<JobRow> rows =
        Stream.concat(
                jobs.stream().map(it -> joined.of(it, range, until.orElseThrow())),
                joined.neverWatched(all).filter(selected).map(JobRow::neverWatched))
            .toList();
    return new Overview(
        until.map(Seconds::of).orElse(Double.NaN),
        until.filter(this::isCurrent).isPresent(),
        Overview.Fleet.of(rows),
        rows);
  }

  /** Empty if the store has no such job. */
  public Optional<JobPage> job(long id, Duration range) {
    return find(id).map(job -> page(job, range));
  }

  /**
   * What {@code predict} says of a job, against the objective that it was last watched under.
   *
   * @param changes the parallelism of operators, by the names that a user may give them
   */
  public Optional<OutlookReport> outlook(long id, String rate, Map<String, Integer> changes) {
    return find(id)
        .map(
            job ->
                WhatIf.of(job.key(), store.history(job.key()))
                    .outlook(rate, changes, job.standing().flatMap(Standing::objective)));
  }

  private JobPage page(Roster.Entry job, Duration range) {
    Excerpt excerpt = new Excerpt(store, job, range, job.seenAt());
    List<Decision> decisions = excerpt.decisions(MOST_DECISIONS + 1);
    List<Decision> shown = decisions.stream().limit(MOST_DECISIONS).toList();
    return new JobPage(
        Seconds.of(job.seenAt()),
        isCurrent(job.seenAt()),
        new Rows(store, pulse).of(job, range, job.seenAt()),
        Curves.of(excerpt.steps(CHART_STEPS)),
        job.standing().map(JobPage.Band::of).orElse(List.of()),
        Seconds.of(job.standing().map(Standing::experience)),
        DecisionRow.of(shown, excerpt.outcomes(MOST_DECISIONS + 1)),
        decisions.size() > shown.size(),
        DiagnosisReport.Job.of(job.key(), store.history(job.key()), Optional.empty()),
        OperatorRow.of(excerpt.samples(SAMPLES_MEASURED).stream().map(Sample::snapshot).toList()),
        WhatIf.ifKnown(job.key(), store.history(job.key())).filter(WhatIf::hasSeenInput).isPresent()
            ? WHAT_IF_RATES
            : List.of());
  }

  private Optional<Roster.Entry> find(long id) {
    return roster.find(id, clock.instant().plus(Rows.FRESH));
  }

  private boolean isCurrent(Instant seenAt) {
    return Duration.between(seenAt, clock.instant()).abs().compareTo(Rows.FRESH) <= 0;
  }
}
