package io.millrace.bench.prediction;

import static io.millrace.error.Futures.await;

import io.millrace.flink.FlinkCluster;
import io.millrace.flink.embedded.EmbeddedFlink;
import io.millrace.flink.embedded.Program;
import io.millrace.flink.embedded.RunningProgram;
import io.millrace.job.JobKey;
import io.millrace.job.Snapshot;
import io.millrace.scale.Goal;
import io.millrace.scale.guard.SlotPool;
import io.millrace.scale.loop.Decision;
import io.millrace.scale.loop.Mode;
import io.millrace.scale.loop.Orders;
import io.millrace.scale.loop.Outcome;
import io.millrace.scale.loop.Sample;
import io.millrace.scale.policy.Policies;
import io.millrace.store.Store;
import io.millrace.watch.Fleet;
import io.millrace.watch.Narrator;
import io.millrace.watch.Rules;
import io.millrace.watch.Selection;
import io.millrace.watch.Watched;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.flink.util.FileUtils;

/** Runs workloads on embedded Flink while the autopilot watches, and keeps a store of each run. */
final class Recorder implements Narrator {
  private static final int SLOTS = 16;

  private static final Orders ONLY_WATCH =
      new Orders(
          Goal.KEEP_UP.withBudget(0),
          Policies.named(Policies.DEFAULT).orElseThrow(),
          Mode.ADVISE,
          List.of(),
          List.of(),
          Optional.empty(),
          new SlotPool());

  private final Path folder;
  private final Set<Subject> warm = new HashSet<>();

  /** A run whose store is in the folder already is not repeated. */
  Recorder(Path folder) {
    this.folder = folder;
  }

  List<Snapshot> snapshots(Subject subject, List<Run> runs) throws IOException {
    List<Snapshot> snapshots = new ArrayList<>();
    for (Run run : runs) {
      try (Store store = Store.open(storeOf(subject, run).toString())) {
        JobKey job = store.jobs().get(0);
        store.history(job).samples().stream().map(Sample::snapshot).forEach(snapshots::add);
      }
    }
    return snapshots;
  }

  Path storeOf(Subject subject, Run run) throws IOException {
    String name = "%s-%d-%08x.db".formatted(subject.name(), run.seed(), run.toString().hashCode());
    Path store = folder.resolve(name);
    if (!Files.exists(store)) {
      Path scratch = Files.createTempDirectory(Files.createDirectories(folder), "run");
      if (warm.add(subject)) {
        record(subject, subject.warmUp(), scratch.resolve("warm-up"));
      }
      Files.move(record(subject, run, scratch.resolve("recorded")), store);
      FileUtils.deleteDirectory(scratch.toFile());
    }
    return store;
  }

  private Path record(Subject subject, Run run, Path scratch) throws IOException {
    System.err.println("Running " + subject.name() + " " + String.join(" ", run.arguments()));
    List<String> arguments = new ArrayList<>(run.arguments());
    arguments.addAll(List.of(subject.options().split(" ")));
    arguments.add("--out=" + Files.createDirectories(scratch).resolve("results.db"));
    Path file = scratch.resolve("store.db");
    try (Store store = Store.open(file.toString());
        EmbeddedFlink flink = EmbeddedFlink.start(SLOTS, subject.settings())) {
      RunningProgram running =
          flink.run(
              Program.of(subject.name(), Optional.empty(), arguments),
              new RunningProgram.Start(
                  scratch, false, name -> Optional.empty(), graph -> {}, progress -> {}));
      await(running.submitted());
      FlinkCluster cluster = FlinkCluster.connect(flink.address().toString());
      Fleet fleet =
          new Fleet(store, Fleet.newHolder(), Selection.ALL, new Rules(job -> ONLY_WATCH, 1), this);
      fleet.add(Watched.named(cluster, "embedded", running::code));
      await(running.ended().copy().completeOnTimeout(null, run.seconds(), TimeUnit.SECONDS));
      fleet.stop();
    }
    return file;
  }

  @Override
  public void decided(JobKey job, Decision decision) {}

  @Override
  public void judged(JobKey job, Outcome outcome) {}

  @Override
  public void noted(JobKey job, String sentence) {}
}
