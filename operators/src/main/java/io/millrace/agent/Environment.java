package io.millrace.agent;

import io.millrace.pack.PackingStatus;
import java.time.Duration;

/**
 * The windows as an agent sees them. Its actions move a <em>level</em>, a whole number from 0 to
 * {@link #levels}: the higher, the more is packed.
 */
interface Environment {
  int observations();

  int levels();

  int firstLevel();

  /** How much a reward one step later is worth. */
  double discount();

  /** Is shown every status, and returns whether there is anything to observe yet. */
  boolean watch(PackingStatus status);

  double[] observe(PackingStatus status, int level, Duration bound);

  /**
   * The reward for the step of this number, counting from 1, that led from one status to another.
   */
  double reward(PackingStatus before, PackingStatus after, long step, Duration bound);

  /** Whether latency has got so far out of hand that an episode ends. */
  boolean isLost(PackingStatus status, Duration bound);

  /** D at a level. */
  Duration idle(PackingStatus status, int level, Duration bound);
}
