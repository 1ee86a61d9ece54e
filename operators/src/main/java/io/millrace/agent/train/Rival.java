package io.millrace.agent.train;

import io.millrace.agent.Agent;
import io.millrace.agent.Controller;
import io.millrace.agent.Guard;
import io.millrace.pack.Threshold;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A way to choose D, by name.
 *
 * @param threshold makes one afresh for each episode
 */
public record Rival(String name, Supplier<Threshold> threshold) {
  /** The poster's values of D, in window sizes, and three finer ones below its first step. */
  public static final List<Double> FIXED_SHARES =
      List.of(0.0, 0.0125, 0.025, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0);

  /** Every fixed D, then the feedback rule. */
  public static List<Rival> baselines(Duration size, Duration bound) {
    return Stream.concat(
            FIXED_SHARES.stream().map(share -> fixed(share, size)), Stream.of(feedback(bound)))
        .toList();
  }

  /** Without the guard, which would move D. */
  public static Rival fixed(double share, Duration size) {
    Duration idle = Duration.ofMillis(Math.round(share * size.toMillis()));
    return new Rival("D " + share, () -> Threshold.fixed(idle));
  }

  public static Rival feedback(Duration bound) {
    return new Rival("feedback", () -> new Guard(bound, Controller.feedback()));
  }

  public static Rival of(Agent agent, Duration bound) {
    return new Rival("agent " + agent.design(), () -> new Guard(bound, agent.controller()));
  }

  /** The outcome over all of {@link Training#UNSEEN_SEEDS}. */
  public Outcome play(Episode<?> episode, Runnable progress) throws Exception {
    Outcome all = Outcome.NONE;
    for (long seed : Training.UNSEEN_SEEDS) {
      all = all.plus(episode.play(threshold.get(), seed));
      progress.run();
    }
    return all;
  }
}
