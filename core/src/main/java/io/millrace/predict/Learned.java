package io.millrace.predict;

import io.millrace.job.OperatorId;
import java.util.Map;
import java.util.Optional;

/**
 * The part of a job's model that outlives a restart of Millrace and a redeployment of the job.
 *
 * @param usualRates each source's typical records a second, leaving out times when it had stopped
 */
public record Learned(
    Map<OperatorId, OperatorModel> operators,
    RestartTime restart,
    Map<OperatorId, Double> usualRates,
    Optional<Correction> correction) {

  public static final Learned NOTHING =
      new Learned(Map.of(), RestartTime.UNMEASURED, Map.of(), Optional.empty());

  public Learned {
    operators = Map.copyOf(operators);
    usualRates = Map.copyOf(usualRates);
  }

  Learned with(Correction newer) {
    return new Learned(operators, restart, usualRates, Optional.of(newer));
  }
}
