package io.millrace.bench.faults;

import static io.millrace.testbed.Patience.eventually;

import io.millrace.bench.figure.Benchmark;
import io.millrace.bench.figure.Figure;
import io.millrace.bench.figure.Target;
import io.millrace.scale.loop.Decision;
import io.millrace.testbed.Audit;
import io.millrace.testbed.Built;
import io.millrace.testbed.FlinkProcesses;
import io.millrace.testbed.Kafka;
import io.millrace.testbed.RecordingProxy;
import io.millrace.testbed.SubmittedJob;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code ./bench faults}. docs/benchmarks-faults.md gives the method. */
@Command(
    name = "faults",
    mixinStandardHelpOptions = true,
    description = "A counting job on Kafka and a real cluster, through one fault after another.")
public final class FaultsBenchmark extends Benchmark {
  /** Holds every log, the store and the job's output, until the next run. */
  private static final Path FOLDER = Built.ROOT.resolve("benchmarks/target/faults");

  private static final Path COUNTS = FOLDER.resolve("counts");
  private static final int PARTITIONS = 4;
  private static final Duration LOOK_EVERY = Duration.ofMillis(250);
  private static final Duration DRAIN = Duration.ofSeconds(30);
  private static final Target NEVER = Target.atMost(0);

  @Option(
      names = "--only",
      split = ",",
      paramLabel = "KIND",
      description = "Runs only these: ${COMPLETION-CANDIDATES}.")
  private List<Kind> only = new ArrayList<>();

  @Override
  protected List<Figure> measure() throws Exception {
    List<Fault> plan =
        Fault.PLAN.stream().filter(it -> only.isEmpty() || only.contains(it.kind())).toList();
    boolean ownClock = plan.stream().anyMatch(it -> it.kind().movesTheClock());
    FileUtils.deleteDirectory(FOLDER.toFile());
    try (FlinkProcesses flink = new FlinkProcesses("2.2", FOLDER.resolve("flink"), Rig.POLL);
        Kafka kafka = new Kafka(FOLDER.resolve("kafka"));
        RecordingProxy proxy = new RecordingProxy(flink.address())) {
      flink.addTaskManager();
      String topic = kafka.createTopic("orders", PARTITIONS);
      SubmittedJob job = submit(flink, topic);
      try (Feeder feeder = new Feeder(topic, PARTITIONS, Rig.LOW_RATE);
          Autopilot millrace = new Autopilot(FOLDER, proxy.address(), job.id(), ownClock)) {
        StoreFile store = new StoreFile(FOLDER.resolve("millrace.db"));
        return run(plan, new Rig(feeder, flink, job, proxy, millrace, store));
      }
    }
  }

  private static SubmittedJob submit(FlinkProcesses flink, String topic) throws Exception {
    // Without a neighbour that could use them, Millrace gives up only whole TaskManagers' slots.
    flink.submit(Built.WORKLOADS_JAR, "demo", "--rate=1");
    String lookup = "--lookup-time=" + 1_000_000 / Rig.SUBTASK_CAPACITY + "micros";
    String[] demo = {"demo", "--from=" + topic, "--out=" + COUNTS, lookup, "--count-time=0s"};
    SubmittedJob job = flink.submit(Built.WORKLOADS_JAR, demo);
    job.awaitRunning();
    return job;
  }

  @SuppressWarnings("try") // The lookout only has to run meanwhile.
  private List<Figure> run(List<Fault> plan, Rig rig) throws Exception {
    Map<Kind, Double> slowest = new EnumMap<>(Kind.class);
    ScaleDowns scaleDowns = new ScaleDowns();
    int brokenStores = 0;
    eventually().until(() -> rig.store().judgedSince(Instant.EPOCH));
    try (Background lookout = new Background(LOOK_EVERY, () -> follow(rig, scaleDowns))) {
      for (Fault fault : plan) {
        double polls = new Trial(rig, fault).run();
        System.err.printf(
            "%tT %s: in control after %.1f polls%n",
            LocalTime.now(ZoneId.systemDefault()), fault, polls);
        slowest.merge(fault.kind(), polls, Math::max);
        brokenStores += rig.store().opensWhole() ? 0 : 1;
      }
    }
    int records = rig.feeder().finish();
    Audit audit = drain(rig, records);

    List<Figure> figures = new ArrayList<>();
    figures.add(new Figure("Faults", plan.size(), whenAllRun(Target.atLeast(30))));
    figures.add(new Figure("Records fed", records, Target.NONE));
    figures.add(new Figure("Records lost", audit.lost(), NEVER));
    figures.add(new Figure("Records counted twice", audit.doubled(), NEVER));
    figures.add(new Figure("Keys with a wrong count", audit.miscounted(), NEVER));
    figures.add(new Figure("Scale-downs", scaleDowns.seen(), whenAllRun(Target.atLeast(1))));
    figures.add(new Figure("Wrong scale-downs", scaleDowns.wrong(), NEVER));
    long disowned = rig.store().decisions(Decision.Kind.FOREIGN);
    figures.add(new Figure("Own rescales taken for someone else's", (double) disowned, NEVER));
    figures.add(new Figure("Faults after which the store was not whole", brokenStores, NEVER));
    slowest.forEach(
        (kind, polls) ->
            figures.add(new Figure("Most polls until control: " + kind, polls, Target.atMost(3))));
    return figures;
  }

  private Target whenAllRun(Target target) {
    return only.isEmpty() ? target : Target.NONE;
  }

  private static void follow(Rig rig, ScaleDowns scaleDowns) throws Exception {
    int requested = rig.requestedLookups();
    Instant twoPollsAgo = Instant.now().minus(Rig.POLL.multipliedBy(2));
    scaleDowns.follow(requested, rig.feeder().lowestRateSince(twoPollsAgo));
  }

  /** Gives the job time to commit all records, then stops it, so that the files are final. */
  private static Audit drain(Rig rig, int records) throws IOException, InterruptedException {
    Instant deadline = Instant.now().plus(DRAIN);
    do {
      Thread.sleep(Rig.POLL.toMillis());
    } while (Audit.of(COUNTS, records).lost() > 0 && Instant.now().isBefore(deadline));
    rig.job().cancel();
    return Audit.of(COUNTS, records);
  }
}
