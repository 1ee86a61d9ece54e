package io.millrace.scale.loop;

import io.millrace.job.Parallelism;

/** One job on a stream processor, real or simulated. */
public interface Engine {
  /** Looks at the job. A failure to see it is an observation too, and never an exception. */
  Observation observe();

  /**
   * Asks for a parallelism, which takes effect after a fresh checkpoint. Asking for more slots than
   * exist leaves the job running on those that do.
   */
  void rescale(Parallelism parallelism) throws RescaleFailed;

  /** The engine did not confirm a rescale. It may still have received the request. */
  final class RescaleFailed extends Exception {
    public RescaleFailed(String reason) {
      super(reason);
    }
  }
}
