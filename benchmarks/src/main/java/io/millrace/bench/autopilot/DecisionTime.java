package io.millrace.bench.autopilot;

import io.millrace.bench.figure.Figure;
import io.millrace.bench.figure.Target;
import io.millrace.scale.Goal;
import io.millrace.scale.guard.SlotPool;
import io.millrace.scale.loop.BlankJournal;
import io.millrace.scale.loop.Mode;
import io.millrace.scale.loop.Orders;
import io.millrace.scale.loop.Pilot;
import io.millrace.scale.policy.Policies;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** How long one turn of the control loop takes for a very large job, without REST or the store. */
final class DecisionTime {
  private static final int FLIGHTS = 5;
  private static final int MOST_STEPS = 200;
  private static final Goal GOAL = Goal.KEEP_UP.within(Duration.ofSeconds(30));

  private DecisionTime() {}

  /** Nothing is warmed up first: in production, too, code that rescales runs rarely. */
  static List<Figure> measure() {
    List<Double> all = new ArrayList<>();
    double slowestRescale = 0;
    for (int flight = 0; flight < FLIGHTS; flight++) {
      List<Double> steps = millisPerStepUntilRescale();
      slowestRescale = Math.max(slowestRescale, steps.get(steps.size() - 1));
      all.addAll(steps);
    }
    Collections.sort(all);
    String size =
        "%d operators, %d subtasks: "
            .formatted(
                ScriptedEngine.OPERATORS, ScriptedEngine.OPERATORS * ScriptedEngine.SUBTASKS);
    return List.of(
        new Figure(size + "median decision, ms", all.get(all.size() / 2), Target.atMost(100)),
        new Figure(size + "slowest decision to rescale, ms", slowestRescale, Target.atMost(100)));
  }

  static List<Double> millisPerStepUntilRescale() {
    ScriptedEngine engine = new ScriptedEngine();
    Orders orders =
        new Orders(
            GOAL,
            Policies.named(Policies.DEFAULT).orElseThrow(),
            Mode.APPLY,
            List.of(),
            List.of(Orders.ALL),
            Optional.empty(),
            new SlotPool());
    Pilot pilot = new Pilot(engine, new BlankJournal(Optional.empty()), orders);
    List<Double> millis = new ArrayList<>();
    while (!engine.rescaled()) {
      if (millis.size() == MOST_STEPS) {
        throw new IllegalStateException("The loop did not rescale the overloaded job.");
      }
      engine.advance();
      long start = System.nanoTime();
      pilot.step();
      millis.add((System.nanoTime() - start) / 1e6);
    }
    return millis;
  }
}
