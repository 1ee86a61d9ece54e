package io.millrace.job;

import java.util.List;

/**
 * What the probe has measured in one operator, summed over its subtasks since they started. NaN is
 * unknown.
 *
 * @param transmissions one for each of the operator's inputs. A source has one too: the time from a
 *     record's arrival until it is read.
 * @param delaySeconds the recent 95th percentile from arrival at the source, where traces end
 * @param daemonThreads of the JVMs that run the operator, averaged
 */
public record ProbeSample(
    Total execute, List<Total> transmissions, double delaySeconds, double daemonThreads) {
  public ProbeSample {
    transmissions = List.copyOf(transmissions);
  }

  /** The time that some traced records took, all together. */
  public record Total(double traces, double seconds) {
    /** The mean of the records that were traced after an earlier total; NaN if there were none. */
    double meanSince(Total before) {
      boolean grown = traces > before.traces && seconds >= before.seconds;
      return grown ? (seconds - before.seconds) / (traces - before.traces) : Double.NaN;
    }
  }
}
