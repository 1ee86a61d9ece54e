package io.millrace.bench.autopilot;

import io.millrace.bench.autopilot.jobs.SteppedJob;
import io.millrace.bench.figure.Figure;
import io.millrace.bench.figure.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.ToDoubleFunction;

/**
 * One job's figures. Where a trial ends unsettled, Millrace has no figure and misses its target,
 * while the peer is taken to have settled at that moment. A controller that was not run is empty.
 */
record Comparison(
    SteppedJob job,
    Optional<TrialResult> ours,
    Optional<TrialResult> surge,
    Optional<TrialResult> peer) {
  private static final String PEER = "flink-autoscaler 1.10.0";

  List<Figure> figures() {
    List<Figure> figures = new ArrayList<>();
    figures.add(
        figure(
            "back inside the objective, s",
            result -> orNaN(result.recoverySeconds()),
            result -> result.recoverySeconds().orElse(Trial.SECONDS - Trial.STEP_SECOND),
            peer.isPresent() ? Target.ratioAtMost(0.5) : Target.NONE));
    figures.add(
        figure(
            "rescales after the step",
            TrialResult::rescalesAfterStep,
            TrialResult::rescalesAfterStep,
            Target.atMost(2)));
    figures.add(
        figure(
            "slots once settled",
            result -> orNaN(result.settledSlots()),
            result -> result.slotsAt(result.at(Trial.SECONDS)),
            peer.isPresent() ? Target.ratioAtMost(1) : Target.NONE));
    for (Accuracy.Phase phase : Accuracy.Phase.values()) {
      ours.ifPresent(result -> figures.add(accuracy(result, phase)));
    }
    return figures;
  }

  private Figure figure(
      String name,
      ToDoubleFunction<TrialResult> ofOurs,
      ToDoubleFunction<TrialResult> ofPeer,
      Target target) {
    return new Figure(
        job + ": " + name,
        ours.map(ofOurs::applyAsDouble).orElse(Double.NaN),
        peer.isPresent() ? PEER : "",
        peer.map(ofPeer::applyAsDouble).orElse(Double.NaN),
        ours.isPresent() ? target : Target.NONE);
  }

  private Figure accuracy(TrialResult result, Accuracy.Phase phase) {
    Accuracy accuracy = Accuracy.of(result, phase).plus(Accuracy.of(surge.orElseThrow(), phase));
    String name =
        "%s: estimates within 20%% or 250 ms, %s, %% of %d"
            .formatted(job, phase.name().toLowerCase(Locale.ROOT), accuracy.estimates());
    return new Figure(name, accuracy.percentClose(), Target.atLeast(95));
  }

  private static double orNaN(OptionalInt value) {
    return value.isPresent() ? value.getAsInt() : Double.NaN;
  }
}
