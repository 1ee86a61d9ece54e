package io.millrace.agent;

import io.millrace.agent.dqn.Learner;
import io.millrace.agent.dqn.Network;
import java.util.Locale;

/** What an agent observes, what its actions move, what it is rewarded for, and when it looks. */
public enum Design {
  /** Millrace's: observations without units, a budget of latency to spend, and real bytes. */
  UNIT_FREE(Alignment.WEL_AW),
  /** The poster's, waiting for nothing. */
  WEL_OB(Alignment.WEL_OB),
  /** The poster's, waiting for a second by the clock. */
  EL_OB(Alignment.EL_OB),
  /** The poster's, waiting for a second of event time too. */
  L_OB(Alignment.L_OB),
  /** The poster's, waiting for the next window output too. */
  WEL_AW(Alignment.WEL_AW);

  private static final int HIDDEN = 32;

  final Alignment alignment;

  Design(Alignment alignment) {
    this.alignment = alignment;
  }

  /** A learner whose network has learned nothing yet. */
  public Learner learner(long seed) {
    return learner(Network.random(seed, layers()), seed);
  }

  /** The name in tables and on the command line. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  Learner learner(Network network, long seed) {
    return new Learner(network, environment().discount(), seed);
  }

  int[] layers() {
    return new int[] {environment().observations(), HIDDEN, HIDDEN, Action.values().length};
  }

  Environment environment() {
    return this == UNIT_FREE ? new BudgetEnvironment() : new PosterEnvironment();
  }
}
