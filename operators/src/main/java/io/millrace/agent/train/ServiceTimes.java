package io.millrace.agent.train;

import io.millrace.pack.Effort;
import java.io.Serializable;
import java.util.List;

/**
 * What the windows take for one record, in nanoseconds of the thread's CPU time.
 *
 * @param add to add it to an unpacked key
 * @param read to make a result from it when it is unpacked, the user's function included
 * @param decode what being packed adds to that
 * @param encode to pack it
 * @param jitter how long each of a number of firings took, relative to their median
 */
public record ServiceTimes(
    double add, double read, double decode, double encode, List<Double> jitter)
    implements Serializable {
  /**
   * Measures a subject on this machine, with enough state that it does not fit the CPU's caches. It
   * takes a few seconds.
   */
  public static ServiceTimes measure(Subject<?> subject) throws Exception {
    return new Calibration<>(subject).measure();
  }

  /** The time for all the work that has been counted. */
  double of(Effort effort) {
    return add * effort.added()
        + read * effort.read()
        + decode * effort.decoded()
        + encode * effort.encoded();
  }
}
