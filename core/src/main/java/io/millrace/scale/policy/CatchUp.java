package io.millrace.scale.policy;

import io.millrace.job.Units;
import io.millrace.predict.Delay;
import io.millrace.scale.Situation;

/**
 * The arithmetic of falling behind and catching up, in seconds of the present arrivals.
 *
 * <pre>time to get back inside the objective = (behind - slack) ÷ (headroom - 1)</pre>
 *
 * @param slack how far behind the job may be and still meet its objective
 * @param lead the time from a decision to the restart: the checkpoint that it waits for
 * @param pause the restart itself, when nothing is processed
 */
record CatchUp(double behind, double slack, double lead, double pause, double bound) {

  /** The share of the slack that a rescale is planned to use. The rest is for what goes wrong. */
  private static final double SAFE = 0.85;

  static CatchUp in(Situation situation) {
    Delay delay = situation.assessment().delay();
    double bound = Units.seconds(situation.goal().bound());
    double steady = Units.seconds(delay.total().minus(delay.queued()));
    return new CatchUp(
        Units.seconds(situation.assessment().behind()),
        // An objective below the steady delay is out of reach: aim to stay close to that instead.
        steady < bound ? bound - steady : steady,
        Units.seconds(situation.snapshot().checkpoints().duration()),
        Units.seconds(situation.model().pause()),
        bound);
  }

  /** How long the job stays late if it is left as it is. */
  double lateIfLeft(double headroom) {
    return recovery(behind, headroom);
  }

  /** How long a job that is not behind is late because of a restart into this headroom. */
  double lateFromPause(double headroom) {
    return lateFromPause(0, headroom);
  }

  /** The same for a job that is so many seconds behind. */
  double lateFromPause(double already, double headroom) {
    return Math.max(0, already + pause - slack) + recovery(already + pause, headroom);
  }

  /**
   * How far behind the job may be for a rescale still to end inside the objective; may be negative.
   */
  double safelyBehind() {
    return SAFE * slack - pause;
  }

  /** How far behind the job may fall before it is rescaled. */
  double tolerance() {
    return safelyBehind() > 0 ? safelyBehind() : slack;
  }

  /** Whether a rescale would at least halve the time until the job is back inside the objective. */
  boolean tooSlow(double headroom) {
    return lateIfLeft(headroom) > 2 * (lead + pause + allowance());
  }

  /** The headroom that works off, within the allowance, all that is queued by the restart's end. */
  double headroomNeeded(double headroomNow) {
    double afterRestart = behind + lead * (1 - headroomNow) + pause;
    return 1 + Math.max(0, afterRestart - slack) / allowance();
  }

  /**
   * Whether an overload cannot wait. While a restart fits into the slack, that is before it stops
   * fitting. When it never fits, it is only once the job would be late anyway.
   */
  boolean urgent(double headroom, double reaction) {
    double soon = behind + (1 - headroom) * (lead + reaction);
    return soon >= (pause < slack ? (slack - pause) / 2 : slack);
  }

  /** A catch-up may take as long as the objective, or as the pause if that is longer. */
  private double allowance() {
    return Math.max(bound, pause);
  }

  private double recovery(double from, double headroom) {
    if (from <= slack) {
      return 0;
    }
    return headroom > 1 ? (from - slack) / (headroom - 1) : Double.POSITIVE_INFINITY;
  }
}
