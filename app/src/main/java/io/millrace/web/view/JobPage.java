package io.millrace.web.view;

import io.millrace.result.DiagnosisReport;
import io.millrace.scale.loop.Standing;
import java.util.List;

/**
 * All that is shown of one job.
 *
 * @param until its newest sample, at which the range ends
 * @param current whether that is about now
 * @param experienceSeconds how much unbroken history the forecast rests on
 * @param earlierDecisions whether the range holds more decisions than these
 * @param whatIfRates the rates to offer; none while too little is known to predict
 */
public record JobPage(
    double until,
    boolean current,
    JobRow job,
    Curves course,
    List<Band> forecast,
    double experienceSeconds,
    List<DecisionRow> decisions,
    boolean earlierDecisions,
    DiagnosisReport.Job diagnosis,
    List<OperatorRow> operators,
    List<String> whatIfRates) {

  record Band(double at, double low, double expected, double high) {
    static List<Band> of(Standing standing) {
      return standing.forecast().stream()
          .map(
              it ->
                  new Band(
                      Seconds.of(standing.at().plus(it.ahead())),
                      it.low().perSecond(),
                      it.expected().perSecond(),
                      it.high().perSecond()))
          .toList();
    }
  }
}
