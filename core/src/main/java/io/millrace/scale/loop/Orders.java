package io.millrace.scale.loop;

import io.millrace.scale.Goal;
import io.millrace.scale.Policy;
import java.util.List;
import java.util.function.Supplier;

/**
 * What the user has told the autopilot about a job.
 *
 * @param apply whether to rescale, or only to advise
 * @param pin operators, as the user names them; those that the job lacks are passed over
 * @param unpin the same, or {@link #ALL}
 */
public record Orders(
    Goal goal, Supplier<Policy> policy, boolean apply, List<String> pin, List<String> unpin) {

  /** Stands for every operator. */
  public static final String ALL = "all";
}
