package io.millrace.scale.guard;

import io.millrace.job.Parallelism;
import io.millrace.scale.Notice;
import io.millrace.scale.Situation;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The guards of one deployment, in the order in which they review a proposal. */
public final class Guards {
  private final List<Guard> guards;

  public Guards(Supplier<Optional<FailedShrink>> failedShrink, SlotPool.Seat seat) {
    guards =
        List.of(
            new Shape(),
            new ExhaustedResources(),
            new NoRashShrinking(failedShrink),
            new StoppedInput(),
            new Minimum(),
            new WholeTaskManagers(),
            new SlotLimit(seat),
            new LargestStep(),
            new Worthwhile(),
            new Quiet(),
            new WithinBudget());
  }

  /** What may be done of {@code wanted}; the present parallelism when that is nothing. */
  public Parallelism review(Parallelism wanted, Situation situation, Consumer<Notice> notices) {
    Parallelism allowed = wanted;
    for (Guard guard : guards) {
      allowed = guard.review(allowed, situation, notices);
    }
    return allowed;
  }
}
