package io.millrace.cli.predict;

import io.millrace.error.BadInput;
import io.millrace.job.Operator;
import io.millrace.job.OperatorId;
import io.millrace.predict.Demand;
import io.millrace.predict.JobModel;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Option;

/** The input rate to predict or plan for. */
final class RateOption {
  private static final Pattern FORM = Pattern.compile("(\\d*\\.?\\d+(?:[eE]\\d)?)([xX]|/s)?");
  private static final double HIGHEST = 1e12;

  @Option(
      names = "--rate",
      paramLabel = "2x|N",
      description = "A multiple of the job's usual input, or records a second (default: 1x).")
  private String rate = "1x";

  /** The sources keep their usual shares of the total. */
  Demand of(JobModel model) {
    Matcher form = FORM.matcher(rate.strip());
    double number = form.matches() ? Double.parseDouble(form.group(1)) : 0;
    if (number <= 0 || number > HIGHEST) {
      throw new BadInput(
          "--rate '%s' is not a rate above 0 and up to a trillion; write it as 2x or 50000."
              .formatted(rate));
    }
    Map<OperatorId, Double> rates = new HashMap<>();
    for (Operator operator : model.graph().operators()) {
      if (operator.isSource()) {
        rates.put(operator.id(), model.learned().usualRates().getOrDefault(operator.id(), 0.0));
      }
    }
    Demand usual = new Demand(rates);
    double total = usual.total().perSecond();
    if (!(total > 0)) {
      throw new BadInput("No record was seen to arrive; watch the job while it has input.");
    }
    return usual.times("x".equalsIgnoreCase(form.group(2)) ? number : number / total);
  }
}
