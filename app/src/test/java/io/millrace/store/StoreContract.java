package io.millrace.store;

import static io.millrace.store.Records.AT;
import static io.millrace.store.Records.JOB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.error.Failure;
import io.millrace.job.JobKey;
import io.millrace.scale.loop.Mode;
import io.millrace.scale.loop.Sample;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What every kind of store does. */
abstract class StoreContract {
  private static final JobKey OTHER = new JobKey(JOB.cluster(), "other");

  private final AtomicLong nanos = new AtomicLong();

  /** Of a store that does not exist yet, the same throughout a test. */
  abstract String location();

  @Test
  void whatIsWrittenIsThereAfterReopeningAndBelongsToItsJobAlone() {
    try (Store store = Store.open(location())) {
      Records.writeAll(store.history(JOB));
    }

    try (Store store = Store.open(location())) {
      History history = store.history(JOB);
      assertThat(history.samples()).containsExactly(Records.sample(AT));
      assertThat(history.decisions()).containsExactly(Records.DECISION);
      assertThat(history.outcomes()).containsExactly(Records.OUTCOME);
      assertThat(history.recall()).hasValue(Records.memory());

      History elsewhere = store.history(new JobKey("http://other:8081", JOB.name()));
      assertThat(elsewhere.samples()).isEmpty();
      assertThat(elsewhere.recall()).isEmpty();
      assertThat(store.jobs()).containsExactly(JOB);
    }
  }

  @Test
  void aHistoryOfSeveralPagesComesWholeAndInOrderWithOneGraph() {
    List<Sample> written =
        IntStream.range(0, 513).mapToObj(i -> Records.sample(AT.plusMillis(i))).toList();
    try (Store store = Store.open(location())) {
      written.forEach(store.history(JOB)::record);

      List<Sample> read = store.history(JOB).samples();

      assertThat(read).isEqualTo(written);
      assertThat(read.get(512).snapshot().graph()).isSameAs(read.get(0).snapshot().graph());
    }
  }

  @Test
  void oldSamplesAreThinnedAndInTheEndDropped() {
    try (Store store = Store.open(location())) {
      History history = store.history(JOB);
      for (int second = 0; second < 7200; second += 10) {
        history.record(Records.sample(AT.plusSeconds(second)));
      }
      history.record(Records.DECISION);
      Instant end = AT.plusSeconds(7200);

      assertThat(samplesAt(end.plusSeconds(20 * 60), store)).isEqualTo(80 + 40 * 6);
      assertThat(samplesAt(end.plus(Duration.ofDays(3)), store)).isEqualTo(12);
      assertThat(samplesAt(end.plus(Duration.ofDays(40)), store)).isEqualTo(2);
      assertThat(samplesAt(end.plus(Duration.ofDays(101)), store)).isZero();
      assertThat(history.decisions()).hasSize(1);
      store.thinIfDue(end.plus(Duration.ofDays(401)));
      assertThat(history.decisions()).isEmpty();
    }
  }

  @Test
  void recentSnapshotsAreSpreadOverTheSpanAndEndWithTheNewest() {
    try (Store store = Store.open(location())) {
      for (int second = 0; second <= 40; second++) {
        store.history(JOB).record(Records.sample(AT.plusSeconds(second)));
      }
      store.history(OTHER).record(Records.sample(AT.plusSeconds(99)));

      assertThat(store.history(JOB).recent(Duration.ofSeconds(19), 4))
          .map(it -> Duration.between(AT, it.at()).toSeconds())
          .containsExactly(25L, 30L, 35L, 40L);
    }
  }

  @Test
  void aStoreFromALaterReleaseIsRefused() {
    try (Store store = Store.open(location())) {
      store.use(it -> it.execute("UPDATE millrace_format SET version = 99"));
    }

    assertThatThrownBy(() -> Store.open(location())).hasMessageContaining("use a newer Millrace");
  }

  private static int samplesAt(Instant now, Store store) {
    store.thinIfDue(now);
    return store.history(JOB).samples().size();
  }

  @Test
  void aStoreThatIsOpenToReadRefusesWrites() {
    Store.open(location()).close();

    try (Store store = Store.openToRead(location())) {
      assertThatThrownBy(() -> store.history(JOB).record(Records.DECISION))
          .isInstanceOf(Failure.class);
    }
  }

  @Test
  void theQueriesOfTheDashboardAndTheDiagnosisAnswer() {
    try (Store store = Store.open(location())) {
      Records.writeAll(store.history(JOB));

      Roster.Entry job = new Roster(store).all(AT).get(0);
      Excerpt hour = new Excerpt(store, job, Duration.ofHours(1), AT);

      assertThat(new Roster(store).find(job.id(), AT)).hasValue(job);
      assertThat(hour.steps(10)).extracting(Excerpt.Step::arrivals).containsExactly(3000.0);
      assertThat(hour.totals().lateShare()).isEqualTo(0.25);
      assertThat(store.history(JOB).recent(Duration.ofHours(1), 5)).hasSize(1);
      assertThat(hour.decisions(5)).containsExactly(Records.DECISION);
    }
  }

  @Test
  void aWriteThatIsRepeatedLeavesOneRow() {
    try (Store store = Store.open(location())) {
      Records.writeAll(store.history(JOB));
      Records.writeAll(store.history(JOB));

      assertThat(store.history(JOB).decisions()).hasSize(1);
      assertThat(store.history(JOB).pastLoad().orElseThrow().peak().perSecond()).isEqualTo(3000);
    }
  }

  @Test
  void ofManyMillracesThatStartTogetherOneGetsTheJob() {
    Store.open(location()).close();
    List<CompletableFuture<Boolean>> claims =
        IntStream.range(0, 6)
            .mapToObj(
                i ->
                    CompletableFuture.supplyAsync(
                        () -> {
                          try (Store store = Store.open(location())) {
                            return lease(store, JOB, "holder " + i).hold(Mode.APPLY).isPresent();
                          }
                        },
                        work -> new Thread(work).start()))
            .toList();

    assertThat(claims.stream().map(CompletableFuture::join)).containsOnlyOnce(true);
  }

  @Test
  void aLeaseLastsWhileItIsRenewedAndThenPassesOnAndShutsOutItsOldHolder() {
    try (Store one = Store.open(location());
        Store two = Store.open(location())) {
      Lease first = lease(one, JOB, "first");
      Lease second = lease(two, JOB, "second");
      assertThat(first.hold(Mode.APPLY)).isPresent();
      for (int day = 0; day < 3; day++) {
        nanos.addAndGet(Duration.ofDays(1).toNanos());
        one.controls().renew("first");
        assertThat(second.hold(Mode.APPLY)).isEmpty();
      }
      assertThatThrownBy(() -> second.history().record(Records.sample(AT)))
          .isInstanceOf(Lease.Lost.class);

      nanos.addAndGet(Lease.TERM.toNanos());
      assertThat(second.hold(Mode.APPLY).orElseThrow().taken()).isTrue();

      one.controls().renew("first");
      first.release();
      assertThatThrownBy(first::confirm).isInstanceOf(Lease.Lost.class);
      assertThatThrownBy(() -> first.beginRescale(Brake.NONE, 9, AT))
          .isInstanceOf(Lease.Lost.class);
      assertThatThrownBy(() -> first.history().remember(Records.memory()))
          .isInstanceOf(Lease.Lost.class);
      assertThat(first.hold(Mode.APPLY)).isEmpty();
      assertThat(second.history().recall()).isEmpty();
    }
  }

  @Test
  void aLeaseThatIsReleasedOrOnlyAdvisesIsTakenAtOnce() {
    try (Store store = Store.open(location())) {
      Lease adviser = lease(store, JOB, "adviser");
      Lease actor = lease(store, JOB, "actor");
      assertThat(adviser.hold(Mode.ADVISE)).isPresent();

      assertThat(actor.hold(Mode.APPLY)).isPresent();
      assertThat(adviser.hold(Mode.ADVISE)).isEmpty();
      assertThat(store.controls().of(JOB).orElseThrow().state()).isEqualTo("apply");

      actor.release();
      assertThat(adviser.hold(Mode.ADVISE)).isPresent();
    }
  }

  @Test
  void rescalesTakeTurnsAcrossMillracesAndOneThatNeverEndsIsNotWaitedFor() {
    try (Store store = Store.open(location())) {
      Lease first = lease(store, JOB, "first");
      Lease second = lease(store, OTHER, "second");
      first.hold(Mode.APPLY);
      second.hold(Mode.APPLY);

      assertThat(first.beginRescale(Brake.NONE, 1, AT)).isEmpty();
      assertThat(second.beginRescale(Brake.NONE, 1, AT)).get().asString().contains("its turn");
      first.endRescale();
      assertThat(second.beginRescale(Brake.NONE, 1, AT)).isEmpty();
      assertThat(first.beginRescale(Brake.NONE, 1, AT.plusSeconds(601))).isEmpty();
    }
  }

  @Test
  void aBrakeStopsARescaleThatWasDecidedBeforeItAndHoldsForJobsToCome() {
    try (Store store = Store.open(location())) {
      Lease lease = lease(store, JOB, "holder");
      lease.hold(Mode.APPLY);

      store.controls().brakeAll(Brake.PAUSED);

      assertThat(lease.beginRescale(Brake.NONE, 9, AT)).isPresent();
      assertThat(lease.confirm()).isEqualTo(Brake.PAUSED);
      assertThat(lease(store, OTHER, "holder").hold(Mode.APPLY).orElseThrow().brake())
          .isEqualTo(Brake.PAUSED);
      store.controls().brake(OTHER, Brake.NONE);
      assertThat(store.controls().all())
          .extracting(Control::state)
          .containsExactlyInAnyOrder("paused", "apply");
    }
  }

  private Lease lease(Store store, JobKey job, String holder) {
    return store.controls().lease(job, holder, nanos::get);
  }
}
