package io.millrace.predict;

import io.millrace.job.OperatorId;
import java.util.Map;

/**
 * What measurements have added to the queueing formulas, for one version of a job. Times are only
 * measured where the job has the probe; elsewhere the formulas keep their own weights.
 *
 * @param version see {@link io.millrace.job.JobGraph#version}
 * @param delay from the operators' mean times to the 95th percentile; see {@link Station}
 * @param capacity the misses of the bottleneck's utilisation
 * @param highestRate the highest input rate that the job was seen to take in
 */
public record Correction(
    int version,
    Map<OperatorId, Stage> stages,
    Fit delay,
    Miss capacity,
    CoreUse cores,
    double highestRate) {
  static final Correction NONE = nothingOf(0);

  public Correction {
    stages = Map.copyOf(stages);
  }

  /** One operator's times, and the range of parallelism that it was seen at. */
  public record Stage(Fit execute, Fit transmission, int fewestSubtasks, int mostSubtasks) {
    static final Stage NONE =
        new Stage(Station.EXECUTE, Station.TRANSMISSION, Integer.MAX_VALUE, 0);
  }

  static Correction nothingOf(int version) {
    return new Correction(version, Map.of(), Station.DELAY, Miss.UNMEASURED, CoreUse.UNMEASURED, 0);
  }

  Stage stage(OperatorId id) {
    return stages.getOrDefault(id, Stage.NONE);
  }
}
