package io.millrace.scale.loop;

import io.millrace.job.Trace;
import io.millrace.scale.Goal;
import io.millrace.scale.Policy;
import io.millrace.scale.guard.SlotPool;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * What the user has told the autopilot about a job.
 *
 * @param pin operators, as the user names them; those that the job lacks are passed over
 * @param unpin the same, or {@link #ALL}
 * @param history a past load, to start the forecast from
 * @param pool shared by all the jobs whose slots are limited together
 */
public record Orders(
    Goal goal,
    Supplier<Policy> policy,
    Mode mode,
    List<String> pin,
    List<String> unpin,
    Optional<Trace> history,
    SlotPool pool) {

  /** Stands for every operator. */
  public static final String ALL = "all";

  /** Whether to rescale, rather than only to advise. */
  public boolean apply() {
    return mode == Mode.APPLY;
  }

  /** The same orders, with no leave to rescale. */
  public Orders advising() {
    return apply() ? new Orders(goal, policy, Mode.ADVISE, pin, unpin, history, pool) : this;
  }
}
