package io.millrace.agent;

import io.millrace.agent.dqn.Policy;
import io.millrace.agent.dqn.Transition;
import io.millrace.pack.PackingStatus;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Plays an agent's part: observes when its alignment allows, rewards the last action, and acts. */
public final class Player {
  private static final List<Action> ACTIONS = List.of(Action.values());

  private final Alignment alignment;
  private final Environment environment;
  private final Policy policy;
  private @Nullable Move last;
  private int level;
  private long steps;
  private double rewards;
  private boolean lost;

  private static final class Move {
    private final PackingStatus status;
    private final double[] seen;
    private final int action;

    Move(PackingStatus status, double[] seen, int action) {
      this.status = status;
      this.seen = seen;
      this.action = action;
    }
  }

  public Player(Design design, Policy policy) {
    this.alignment = design.alignment;
    this.environment = design.environment();
    this.policy = policy;
    this.level = environment.firstLevel();
  }

  /** As {@link Controller#propose}. */
  public Duration propose(PackingStatus status, Duration bound) {
    if (environment.watch(status) && (last == null || alignment.allows(last.status, status))) {
      double[] seen = environment.observe(status, level, bound);
      if (last != null) {
        double reward = environment.reward(last.status, status, ++steps, bound);
        lost = environment.isLost(status, bound);
        rewards += reward;
        policy.learn(new Transition(last.seen, last.action, reward, lost ? null : seen));
      }
      last = new Move(status, seen, policy.act(seen));
      moveTo(level + ACTIONS.get(last.action).steps);
    }
    return environment.idle(status, level, bound);
  }

  /** The sum of the rewards so far. */
  public double rewards() {
    return rewards;
  }

  /** Whether the last step ended the episode. A running job plays on. */
  public boolean isLost() {
    return lost;
  }

  int level() {
    return level;
  }

  void moveTo(int wanted) {
    level = Math.max(0, Math.min(environment.levels(), wanted));
  }
}
