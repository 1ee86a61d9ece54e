package io.millrace.scale.policy;

import io.millrace.job.Parallelism;
import io.millrace.predict.Demand;
import io.millrace.scale.Situation;
import io.millrace.scale.Sizing;
import java.time.Duration;

/** The fewest slots for a demand, with the further subtasks that those slots hold for free. */
final class Fit {
  /** How far beyond its demand an operator is sized, where that takes no further slot. */
  static final double FREE_HEADROOM = 2;

  private Fit() {}

  static Parallelism to(Demand demand, double headroom, Duration objective, Situation situation) {
    Sizing sizing = new Sizing(situation.model().under(demand), situation.pinned());
    return sizing.padded(sizing.within(objective, headroom), FREE_HEADROOM);
  }
}
