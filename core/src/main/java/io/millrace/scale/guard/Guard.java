package io.millrace.scale.guard;

import io.millrace.job.Parallelism;
import io.millrace.scale.Notice;
import io.millrace.scale.Situation;
import java.util.function.Consumer;

/** One rule that every policy's proposals have to obey. */
@FunctionalInterface
interface Guard {
  /**
   * Returns what may be done of {@code wanted}. It is called for every interval, with the present
   * parallelism when the policy wants no change.
   */
  Parallelism review(Parallelism wanted, Situation situation, Consumer<Notice> notices);
}
