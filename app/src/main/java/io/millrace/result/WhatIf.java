package io.millrace.result;

import io.millrace.error.BadInput;
import io.millrace.job.JobGraph;
import io.millrace.job.JobKey;
import io.millrace.job.Operator;
import io.millrace.job.OperatorId;
import io.millrace.job.Parallelism;
import io.millrace.predict.Demand;
import io.millrace.predict.JobModel;
import io.millrace.predict.Outlook;
import io.millrace.scale.loop.Memory;
import io.millrace.store.History;
import io.millrace.watch.Names;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A recorded job's model, to be asked about a rate and a parallelism as a user writes them. */
public record WhatIf(JobKey job, JobModel model) {
  private static final Pattern RATE = Pattern.compile("(\\d*\\.?\\d+(?:[eE]\\d)?)([xX]|/s)?");
  private static final double HIGHEST_RATE = 1e12;

  /** Refuses a job of which too little is known. */
  public static WhatIf of(JobKey job, History history) {
    return ifKnown(job, history)
        .orElseThrow(
            () ->
                new BadInput(
                    "Too little is known of '%s'; watch it for a minute while records arrive."
                        .formatted(job.name())));
  }

  /** On the model that the autopilot last decided on. */
  public static Optional<WhatIf> ifKnown(JobKey job, History history) {
    Optional<Memory> memory = history.recall();
    return history
        .newest()
        .flatMap(sample -> memory.map(it -> new JobModel(sample.snapshot(), it.learned())))
        .filter(
            it -> it.graph().operators().stream().anyMatch(op -> it.operator(op.id()).cost() > 0))
        .map(model -> new WhatIf(job, model));
  }

  public OutlookReport outlook(String rate, Map<String, Integer> changes, Optional<Duration> slo) {
    return OutlookReport.of(job, new Outlook(model.under(demand(rate)), parallelism(changes)), slo);
  }

  /** Reads {@code 2x} or {@code 50000}. The sources keep their usual shares of the total. */
  public Demand demand(String rate) {
    Matcher form = RATE.matcher(rate.strip());
    double number = form.matches() ? Double.parseDouble(form.group(1)) : 0;
    if (number <= 0 || number > HIGHEST_RATE) {
      throw new BadInput(
          "'%s' is not a rate above 0 and up to a trillion; write it as 2x or 50000."
              .formatted(rate));
    } else if (!hasSeenInput()) {
      throw new BadInput("No record was seen to arrive; watch the job while it has input.");
    }
    Demand usual = usual();
    return usual.times(
        "x".equalsIgnoreCase(form.group(2)) ? number : number / usual.total().perSecond());
  }

  public boolean hasSeenInput() {
    return usual().total().perSecond() > 0;
  }

  private Demand usual() {
    Map<OperatorId, Double> rates = new HashMap<>();
    for (Operator operator : model.graph().operators()) {
      if (operator.isSource()) {
        rates.put(operator.id(), model.learned().usualRates().getOrDefault(operator.id(), 0.0));
      }
    }
    return new Demand(rates);
  }

  /** Operators that forward edges join change together, as they would in the job. */
  private Parallelism parallelism(Map<String, Integer> changes) {
    JobGraph graph = model.graph();
    Parallelism parallelism = model.snapshot().parallelism();
    for (Map.Entry<String, Integer> change : changes.entrySet()) {
      List<Operator> named = Names.operators(graph, change.getKey());
      for (List<Operator> group : graph.forwardGroups()) {
        if (!Collections.disjoint(group, named)) {
          int most = group.stream().mapToInt(Operator::maxParallelism).min().orElseThrow();
          if (change.getValue() < 1 || change.getValue() > most) {
            throw new BadInput(
                "The parallelism of %s must be from 1 to its maximum of %d."
                    .formatted(change.getKey(), most));
          }
          parallelism = parallelism.with(group, change.getValue());
        }
      }
    }
    return parallelism;
  }
}
