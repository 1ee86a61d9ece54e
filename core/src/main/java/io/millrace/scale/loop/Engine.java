package io.millrace.scale.loop;

import io.millrace.job.Parallelism;
import java.util.Optional;

/** One job on a stream processor, real or simulated. */
public interface Engine {
  /** Looks at the job. A failure to see it is an observation too, and never an exception. */
  Observation observe();

  /**
   * Called before each rescale, where jobs take turns at them. Returns why this one must wait, in a
   * sentence, or else nothing, and the turn is then the job's.
   *
   * @param urgent whether it takes back a change that did harm, and so waits for no other job
   */
  default Optional<String> takeTurn(boolean urgent) {
    return Optional.empty();
  }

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
