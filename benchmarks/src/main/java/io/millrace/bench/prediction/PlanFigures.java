package io.millrace.bench.prediction;

import static java.util.stream.Collectors.joining;

import io.millrace.bench.figure.Figure;
import io.millrace.bench.figure.Target;
import io.millrace.job.JobGraph;
import io.millrace.job.Parallelism;
import io.millrace.job.Snapshot;
import io.millrace.predict.Demand;
import io.millrace.predict.JobLearner;
import io.millrace.predict.JobModel;
import io.millrace.scale.Goal;
import io.millrace.scale.plan.Plan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Runs what {@code plan} proposes, and then ever fewer slots until the objective is missed. */
final class PlanFigures {
  private static final int SECONDS = 14;
  private static final int SEED = 7;

  private final Recorder recorder;
  private final Stretch stretch;

  private PlanFigures(Recorder recorder, Stretch stretch) {
    this.recorder = recorder;
    this.stretch = stretch;
  }

  static List<Figure> measure(Recorder recorder) throws IOException {
    List<Figure> figures = new ArrayList<>();
    for (Stretch stretch : Stretch.ALL) {
      figures.addAll(new PlanFigures(recorder, stretch).figures());
    }
    return figures;
  }

  private List<Figure> figures() throws IOException {
    List<Snapshot> training = recorder.snapshots(stretch.subject(), stretch.subject().training());
    JobModel model =
        new JobModel(training.get(training.size() - 1), JobLearner.learnFrom(training));
    JobGraph graph = model.graph();
    Demand usual = new Demand(model.learned().usualRates());
    Demand demand = usual.times(stretch.plannedRate() / usual.total().perSecond());
    Goal goal = Goal.KEEP_UP.within(stretch.objective());
    Parallelism planned = Plan.of(model.under(demand), goal, Set.of()).outlook().parallelism();

    long objective = stretch.objective().toMillis();
    double delay =
        delayMillis(
            graph.operators().stream()
                .map(it -> graph.handle(it.id()) + "=" + planned.get(it.id()))
                .collect(joining(",")));
    int slots = planned.slots(graph);
    int best = slots;
    while (best > 1 && delayMillis(onSlots(best - 1)) <= objective) {
      best--;
    }
    String name = "Work that %s, plan for %d/s, ".formatted(stretch.work(), stretch.plannedRate());
    Target oneMore = new Target("at most 1 more", (ours, peer) -> peer + 1 - ours);
    return List.of(
        new Figure(name + "p95 delay, ms", delay, Target.atMost((double) objective)),
        new Figure(
            name + "slots",
            slots,
            "search",
            delay <= objective || best < slots ? best : Double.NaN,
            oneMore));
  }

  private String onSlots(int slots) {
    return stretch.heavy().stream().map(stage -> stage + "=" + slots).collect(joining(","));
  }

  /** The median of the probe's readings in the later half of a run. */
  private double delayMillis(String parallelism) throws IOException {
    Run run = new Run(parallelism, String.valueOf(stretch.plannedRate()), SECONDS, SEED);
    List<Snapshot> snapshots = recorder.snapshots(stretch.subject(), List.of(run));
    double[] delays =
        snapshots.stream()
            .skip(snapshots.size() / 2)
            .mapToDouble(Snapshot::measuredDelay)
            .sorted()
            .toArray();
    return 1000 * delays[delays.length / 2];
  }
}
