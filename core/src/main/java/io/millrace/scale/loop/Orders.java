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
 * @param apply whether to rescale, or only to advise
 * @param pin operators, as the user names them; those that the job lacks are passed over
 * @param unpin the same, or {@link #ALL}
 * @param history a past load, to start the forecast from
 * @param pool shared by all the jobs that are under these orders
 */
public record Orders(
    Goal goal,
    Supplier<Policy> policy,
    boolean apply,
    List<String> pin,
    List<String> unpin,
    Optional<Trace> history,
    SlotPool pool) {

  /** Stands for every operator. */
  public static final String ALL = "all";

  /** Orders with no history, and a pool of their own. */
  public Orders(
      Goal goal, Supplier<Policy> policy, boolean apply, List<String> pin, List<String> unpin) {
    this(goal, policy, apply, pin, unpin, Optional.empty(), new SlotPool());
  }
}
