package io.millrace.predict.compare;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.fake.ProbedJob;
import io.millrace.job.Metric;
import io.millrace.job.Recording;
import io.millrace.job.Snapshot;
import io.millrace.predict.learn.Dataset;
import io.millrace.predict.learn.Evaluation;
import io.millrace.predict.learn.Split;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ComparisonTest {
  private final ProbedJob probed = new ProbedJob("work");

  @Test
  void onRunsThatItNeverSawTheJobModelHasUnderHalfOfRidgesError() {
    probed.run(50, 330, 150).rescale(8).run(100, 700, 150).rescale(2).run(30, 170, 150);

    Evaluation evaluation = of(probed.snapshots, Quantity.TRANSMISSION).evaluate();

    assertThat(evaluation.split()).isEqualTo(Split.RUNS);
    assertThat(evaluation.scores().get(0).model()).isEqualTo(Comparison.JOB_MODEL);
    assertThat(evaluation.scores().get(0).meanErrorPercent())
        .isLessThan(8)
        .isLessThan(evaluation.score("msl").meanErrorPercent() / 2);
    assertThat(evaluation.influences().get(0).feature()).isEqualTo("busiest_subtask_in_per_second");
  }

  @Test
  void theJobModelLearnsNothingFromAfterItsTrainingRows() {
    probed.run(100, 100, 100);
    int known = of(probed.snapshots, Quantity.EXECUTE).data().size();
    probed.executeSeconds = 0.001;
    Comparison comparison = of(probed.run(100, 100, 500).snapshots, Quantity.EXECUTE);
    Dataset data = comparison.data();

    double predicted =
        comparison
            .learner(Comparison.JOB_MODEL)
            .train(data.select(IntStream.range(0, known).toArray()))
            .predict(data.row(data.size() - 1))
            .value();

    assertThat(predicted).isBetween(8.5, 9.5);
  }

  @Test
  void aVersionThatWasReplacedGivesNoRows() {
    List<Snapshot> both = new ArrayList<>(new ProbedJob("old").run(100, 100, 500).snapshots);
    both.addAll(probed.run(100, 100, 100).snapshots);

    assertThat(of(both, Quantity.EXECUTE).data().size())
        .isEqualTo(of(probed.snapshots, Quantity.EXECUTE).data().size());
  }

  @Test
  void noInputIsALatencyInAnotherForm() {
    assertThat(Metric.inputs())
        .extracting(Metric::column)
        .noneMatch(name -> name.matches(".*(latency|delay|busy|backlog).*"));
  }

  private static Comparison of(List<Snapshot> snapshots, Quantity quantity) {
    return new Comparison(new Recording(snapshots), quantity, Duration.ZERO);
  }
}
