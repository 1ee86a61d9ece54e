package io.millrace.watch;

import static io.millrace.testbed.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.flink.FlinkCluster;
import io.millrace.flink.FlinkJob;
import io.millrace.flink.TestCluster;
import io.millrace.job.JobKey;
import io.millrace.job.Parallelism;
import io.millrace.job.Snapshot;
import io.millrace.scale.Goal;
import io.millrace.scale.guard.SlotPool;
import io.millrace.scale.loop.Decision;
import io.millrace.scale.loop.Engine;
import io.millrace.scale.loop.Mode;
import io.millrace.scale.loop.Orders;
import io.millrace.scale.loop.Outcome;
import io.millrace.scale.loop.Summary;
import io.millrace.scale.policy.Policies;
import io.millrace.store.Brake;
import io.millrace.store.Control;
import io.millrace.store.Lease;
import io.millrace.store.Store;
import io.millrace.testbed.RecordingProxy;
import io.millrace.workload.Workloads;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.apache.flink.core.execution.JobClient;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FleetTest {
  private static final JobKey KEY = new JobKey("shop", "orders");
  private static final Orders ORDERS =
      new Orders(
          Goal.KEEP_UP,
          Policies.all().get(0),
          Mode.ADVISE,
          List.of(),
          List.of(),
          Optional.empty(),
          new SlotPool());

  private static TestCluster cluster;
  private static JobClient job;

  private final List<String> notes = new CopyOnWriteArrayList<>();
  private final Narrator narrator =
      new Narrator() {
        @Override
        public void decided(JobKey job, Decision decision) {}

        @Override
        public void judged(JobKey job, Outcome outcome) {}

        @Override
        public void noted(JobKey job, String sentence) {
          notes.add(sentence);
        }
      };
  private Store store;

  @BeforeAll
  static void startAJob() throws Exception {
    cluster = new TestCluster(4, Map.of());
    job = cluster.submit("Flink's name", env -> Workloads.define(env, "demo", "--rate", "50"));
  }

  @AfterAll
  static void stopTheCluster() {
    cluster.close();
  }

  @BeforeEach
  void openTheStore(@TempDir Path folder) {
    store = Store.open(folder.resolve("store.db").toString());
  }

  @AfterEach
  void closeTheStore() {
    store.close();
  }

  @Test
  void aClusterComesAndGoesAndNamesItsJobsItself() {
    Fleet fleet = fleet(ORDERS);
    Watched watched = watched();

    fleet.add(watched);
    eventually().until(() -> store.history(KEY).newest().isPresent());
    fleet.remove(watched);
    assertThat(store.controls().of(KEY).orElseThrow().holder()).isEmpty();
    int samples = store.history(KEY).samples().size();
    fleet.add(watched);
    eventually().until(() -> store.history(KEY).samples().size() > samples);

    assertThat(fleet.stop()).containsOnlyKeys(KEY);
  }

  @Test
  void aJobThatIsOffIsNotLookedAtButItsModeIsOnRecord() {
    Fleet fleet =
        fleet(
            new Orders(
                ORDERS.goal(),
                ORDERS.policy(),
                Mode.OFF,
                List.of(),
                List.of(),
                Optional.empty(),
                ORDERS.pool()));

    fleet.add(watched());
    eventually().until(() -> notes.toString().contains("mode is off"));

    assertThat(fleet.stop()).isEmpty();
    assertThat(store.jobs()).isEmpty();
    assertThat(store.controls().all()).extracting(Control::state).containsExactly("off");
  }

  @Test
  void aRescaleThatWasDecidedIsNotAskedForOnceTheJobIsPausedOrTheLeaseIsLost() throws Exception {
    try (RecordingProxy proxy = new RecordingProxy(cluster.address())) {
      FlinkJob engine = TestCluster.engineAt(proxy.address(), job);
      Snapshot running =
          TestCluster.snapshotOf(engine, it -> it.checkpoints().latest().isPresent());
      Parallelism wanted = Parallelism.of(running.graph(), id -> 3);
      Lease lease = store.controls().lease(KEY, "frozen", System::nanoTime);
      lease.hold(Mode.APPLY);
      Tenure tenure = new Tenure(KEY, engine, Owner.UNKNOWN, lease, ORDERS, narrator);

      store.controls().brake(KEY, Brake.PAUSED);
      assertThatThrownBy(() -> tenure.rescale(wanted)).isInstanceOf(Engine.RescaleFailed.class);

      store.controls().brake(KEY, Brake.NONE);
      Lease rival = store.controls().lease(KEY, "rival", System::nanoTime);
      eventually().until(() -> rival.hold(Mode.APPLY).isPresent());
      assertThatThrownBy(() -> tenure.rescale(wanted)).isInstanceOf(Lease.Lost.class);

      assertThat(proxy.requests).noneMatch(it -> it.startsWith("PUT "));
    }
  }

  @Test
  void onlyTheLatestOfTheJobsThatHaveEndedAreKept() {
    Snapshot snapshot = TestCluster.snapshotOf(cluster.engineOf(job), it -> true);
    Summary once =
        new Summary(
            snapshot,
            Optional.empty(),
            Duration.ofHours(1),
            1,
            OptionalDouble.of(0.5),
            Duration.ZERO,
            2,
            OptionalInt.empty(),
            Optional.empty(),
            List.of());
    Fleet fleet = fleet(ORDERS);

    IntStream.range(0, 1000)
        .forEach(i -> fleet.keepSummary(new JobKey("shop", "batch " + i), once));
    fleet.keepSummary(KEY, once);
    fleet.keepSummary(KEY, once);

    Map<JobKey, Summary> kept = fleet.stop();
    assertThat(kept).hasSize(Fleet.ENDED_KEPT).containsKey(new JobKey("shop", "batch 999"));
    assertThat(kept.get(KEY).rescales()).isEqualTo(2);
    assertThat(kept.get(KEY).lateShare()).hasValue(0.5);
  }

  private Fleet fleet(Orders orders) {
    return new Fleet(
        store, Fleet.newHolder(), Selection.ALL, new Rules(key -> orders, 1), narrator);
  }

  private static Watched watched() {
    return new Watched(
        FlinkCluster.connect(cluster.address().toString()),
        listed -> Optional.of(KEY),
        id -> Optional.empty(),
        Owner.UNKNOWN);
  }
}
