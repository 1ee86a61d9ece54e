package io.millrace.predict;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.millrace.fake.ProbedJob;
import io.millrace.job.Operator;
import io.millrace.job.Parallelism;
import io.millrace.job.Snapshot;
import io.millrace.job.Units;
import io.millrace.predict.Fit.Prior;
import io.millrace.predict.learn.Estimate;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;

class CorrectionTest {
  private final ProbedJob probed = new ProbedJob("work");

  @Property(tries = 30, seed = "4")
  void aFitFindsTheWeightsOfExactMeasurementsOnAnyScale(
      @ForAll @DoubleRange(min = 0.2, max = 5) double first,
      @ForAll @DoubleRange(min = 0.2, max = 5) double second,
      @ForAll @DoubleRange(min = -6, max = 3) double exponent) {
    double unit = Math.pow(10, exponent);
    Fit fit = Fit.from(Prior.loose(1), Prior.loose(1));
    for (int i = 0; i < 600; i++) {
      double[] terms = {unit * (i % 3), unit * (1 + i % 5)};
      fit = fit.after(terms, first * terms[0] + second * terms[1], Double.NaN);
    }

    assertThat(fit.at(new double[] {2, 1})).isCloseTo(2 * first + second, withinPercentage(5));
  }

  @Test
  void pausesHardlyRaiseAShortTime() {
    double[] one = {1};
    Fit fit = Fit.from(Prior.UNKNOWN);
    for (int i = 1; i <= 300; i++) {
      fit = fit.afterPausable(one, i % 5 == 0 ? 10 : 1, Double.NaN);
    }

    assertThat(fit.at(one)).isCloseTo(1, withinPercentage(2));
  }

  @Test
  void delayIsPredictedAtTwiceTheRateAndAnotherParallelism() {
    probed.run(50, 280, 600);

    Outlook outlook = outlook(560, 7);

    Estimate delay = outlook.delay().orElseThrow();
    assertThat(delay.value()).isCloseTo(probed.trueDelay(560, 7), withinPercentage(10));
    assertThat(outlook.capacity().value()).isCloseTo(700, withinPercentage(1));
    assertThat(outlook.delayIsCalibrated()).isTrue();
    assertThat(outlook.extrapolations())
        .containsExactly("the highest rate seen is 278/s", "work was seen with 4 subtasks");
    assertThat(outlook(200, 4).extrapolations()).isEmpty();
  }

  @Test
  void anOverloadedJobHasNoDelayAndOneNearItNoUpperBound() {
    probed.run(50, 280, 300);

    assertThat(outlook(410, 4).delay()).isEmpty();
    assertThat(outlook(398, 4).delay().orElseThrow().high()).isInfinite();
  }

  @Test
  void nineInTenLaterMeasurementsFallWithinTheirInterval() {
    probed.noise = 0.3;
    Estimate delay = outlook(probed.run(100, 100, 3000), 100, 4).delay().orElseThrow();
    int known = probed.snapshots.size();

    List<Snapshot> later = probed.run(100, 100, 3000).snapshots.subList(known, 2 * known);

    long covered = later.stream().filter(it -> delay.covers(it.measuredDelay())).count();
    assertThat(100.0 * covered / known).isBetween(85.0, 95.0);
  }

  @Test
  void aLastingChangeRetrainsTheModelAndAStallDoesNot() {
    probed.run(100, 100, 3000);
    probed.executeSeconds = 0.09;
    probed.run(100, 100, 30);
    assertThat(execute()).isCloseTo(0.009, withinPercentage(5));

    probed.executeSeconds = 0.004;
    probed.run(100, 100, 300);
    assertThat(execute()).isCloseTo(0.004, withinPercentage(10));
  }

  @Test
  void aRedeploymentKeepsTheCorrectionAndANewVersionForgetsIt() {
    Learned learned = JobLearner.learnFrom(probed.run(100, 100, 100).snapshots);
    Snapshot same = new ProbedJob("work").run(1, 1, 5).newest();
    Snapshot changed = new ProbedJob("rework").run(1, 1, 5).newest();

    assertThat(new JobLearner(same.graph(), learned).learned().correction())
        .isEqualTo(learned.correction());
    assertThat(new JobLearner(changed.graph(), learned).learned().correction())
        .hasValue(Correction.nothingOf(changed.graph().version()));
  }

  @Test
  void theLoopTakesTheProbesDelayOverItsEstimate() {
    probed.noise = 0;
    JobLearner learner = new JobLearner(probed.run(200, 200, 10).newest().graph(), Learned.NOTHING);
    learner.observe(probed.snapshots.get(0));

    Delay delay = learner.observe(probed.newest()).orElseThrow().delay();

    assertThat(delay.total()).isEqualTo(Units.duration(probed.trueDelay(200, 4)));
  }

  @Test
  void workThatComputesEndsWithTheCoresAndWorkThatWaitsDoesNot() {
    CoreUse computing = CoreUse.UNMEASURED;
    CoreUse steadyComputing = CoreUse.UNMEASURED;
    CoreUse waiting = CoreUse.UNMEASURED;
    for (int rate = 100; rate < 300; rate += 10) {
      computing = computing.after(rate, 0.2 + 0.002 * rate, 0.002 * rate);
      steadyComputing = steadyComputing.after(200, 0.6, 0.4);
      waiting = waiting.after(rate, 0.2, 0.01 * rate);
    }

    assertThat(computing.utilisation(900, 2)).isCloseTo(1, withinPercentage(1));
    assertThat(steadyComputing.utilisation(900, 2)).isCloseTo(1, withinPercentage(1));
    assertThat(waiting.utilisation(90_000, 2)).isZero();
  }

  private double execute() {
    Operator work = probed.newest().graph().operator(probed.work.id());
    return outlook(100, 4).execute(work).value();
  }

  private Outlook outlook(double rate, int subtasks) {
    return outlook(probed, rate, subtasks);
  }

  private static Outlook outlook(ProbedJob job, double rate, int subtasks) {
    JobModel model = new JobModel(job.newest(), JobLearner.learnFrom(job.snapshots));
    Demand demand = new Demand(Map.of(model.graph().operators().get(0).id(), rate));
    Parallelism parallelism =
        Parallelism.of(model.graph(), id -> id.equals(job.work.id()) ? subtasks : 1);
    return new Outlook(model.under(demand), parallelism);
  }
}
