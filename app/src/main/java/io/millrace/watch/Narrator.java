package io.millrace.watch;

import io.millrace.job.JobKey;
import io.millrace.scale.loop.Decision;
import io.millrace.scale.loop.Outcome;

/** Hears what happens to the watched jobs, as it happens and on their threads. */
public interface Narrator {
  void decided(JobKey job, Decision decision);

  void judged(JobKey job, Outcome outcome);

  void noted(JobKey job, String sentence);

  /** Something about no job in particular. */
  default void noted(String sentence) {}

  /** The job's loop has gone round once, or has stopped. */
  default void beat(JobKey job, Pulse.State state) {}
}
