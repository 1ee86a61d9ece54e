package io.millrace.bench.scaling;

import io.millrace.bench.figure.Figure;
import io.millrace.bench.figure.Target;
import io.millrace.bench.scaling.Peer.Settings;
import io.millrace.job.Trace;
import io.millrace.replay.Blueprint;
import io.millrace.replay.Course;
import io.millrace.replay.Replay;
import io.millrace.scale.Goal;
import io.millrace.scale.policy.Policies;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One span under one condition: first Apache's autoscaler, then Millrace with that many rescales.
 *
 * @param others by name, what is shown only for context
 */
record Match(
    Condition condition,
    Span span,
    Trace load,
    Course ours,
    Course tuned,
    Map<String, Course> others) {
  private static final double ALWAYS_TOLERATED_PERCENT = 0.1;
  private static final String TUNED = Settings.TUNED.toString();

  static Match play(Condition condition, Span span, Path data, Peer peer) {
    Trace load = condition.applyTo(span.load(data));
    Blueprint job = span.job(condition.restart());
    Replay unlimited = replay(job, load, condition, Integer.MAX_VALUE);
    Course tuned = peer.run(unlimited, Settings.TUNED, condition.restart());
    Replay budgeted = replay(job, load, condition, (int) Math.ceil(tuned.rescalesPerDay()));
    Map<String, Course> others = new LinkedHashMap<>();
    if (condition == Condition.PLAIN && span.isBaseline()) {
      for (Settings settings : List.of(Settings.DEFAULT, Settings.DOCUMENTED)) {
        others.put(settings.toString(), peer.run(unlimited, settings, condition.restart()));
      }
      others.put("hindsight", budgeted.inHindsight());
    }
    Course ours = budgeted.under(Policies.named(Policies.DEFAULT).orElseThrow());
    return new Match(condition, span, load, ours, tuned, others);
  }

  double wasteRatio() {
    return ours.waste() / tuned.waste();
  }

  List<Figure> figures() {
    String name = condition + "/" + span + ": ";
    Target late =
        new Target(
            "<= max(peer, 0.1)", (own, peer) -> Math.max(peer, ALWAYS_TOLERATED_PERCENT) - own);
    List<Figure> figures = new ArrayList<>();
    figures.add(
        new Figure(name + "waste", ours.waste(), TUNED, tuned.waste(), Target.ratioAtMost(1)));
    figures.add(
        new Figure(name + "late, %", 100 * ours.lateShare(), TUNED, 100 * tuned.lateShare(), late));
    figures.add(
        new Figure(
            name + "rescales a day",
            ours.rescalesPerDay(),
            TUNED,
            tuned.rescalesPerDay(),
            Target.NONE));
    others.forEach(
        (peer, course) -> {
          figures.add(new Figure(name + "waste", ours.waste(), peer, course.waste(), Target.NONE));
          figures.add(
              new Figure(
                  name + "late, %",
                  100 * ours.lateShare(),
                  peer,
                  100 * course.lateShare(),
                  Target.NONE));
          figures.add(
              new Figure(
                  name + "rescales a day",
                  ours.rescalesPerDay(),
                  peer,
                  course.rescalesPerDay(),
                  Target.NONE));
        });
    return figures;
  }

  private static Replay replay(Blueprint job, Trace load, Condition condition, int rescalesPerDay) {
    Goal goal = Goal.KEEP_UP.within(condition.objective()).withBudget(rescalesPerDay);
    return new Replay(job, load, goal, Optional.empty());
  }
}
