package io.millrace.watch;

import io.millrace.job.JobKey;
import io.millrace.scale.loop.Choice;
import java.util.function.BooleanSupplier;

/** Whatever deploys a cluster's jobs, and will deploy them again. Each job's thread calls it. */
public interface Owner {
  /** One that Millrace knows nothing of. */
  Owner UNKNOWN = new Owner() {};

  /** Whether it has an autoscaler of its own acting on the job. */
  default boolean autoscales(JobKey job) {
    return false;
  }

  /**
   * Lets a choice outlast the next deployment. It is called in every round while the choice stands.
   *
   * @param leave must have been asked, and have agreed, just before anything is changed
   * @return false while something is left to do in a later round
   */
  default boolean keep(JobKey job, Choice choice, BooleanSupplier leave) {
    return true;
  }
}
