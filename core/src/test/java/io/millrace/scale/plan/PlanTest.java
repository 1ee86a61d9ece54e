package io.millrace.scale.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.fake.ProbedJob;
import io.millrace.job.OperatorId;
import io.millrace.predict.Demand;
import io.millrace.predict.JobLearner;
import io.millrace.predict.JobModel;
import io.millrace.scale.Bounds;
import io.millrace.scale.Goal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.BeforeProperty;
import org.junit.jupiter.api.Test;

class PlanTest {
  private final ProbedJob probed = new ProbedJob("work");
  private OptionalInt maxSlots = OptionalInt.empty();
  private Set<OperatorId> pinned = Set.of();

  @BeforeProperty
  void watchARisingLoad() {
    probed.run(50, 330, 600);
  }

  @Property(tries = 25, seed = "6")
  void aPlanIsWithinOneSlotOfTheBestThatSearchFinds(
      @ForAll @IntRange(min = 50, max = 1000) int rate,
      @ForAll @IntRange(min = 200, max = 3000) int millis) {
    int best =
        IntStream.rangeClosed(rate / 100 + 1, 128)
            .filter(subtasks -> probed.trueDelay(rate, subtasks) <= millis / 1000.0)
            .findFirst()
            .orElseThrow();

    Plan plan = plan(rate, millis);

    int subtasks = plan.outlook().parallelism().get(probed.work.id());
    assertThat(plan.obstacle()).isEmpty();
    assertThat(subtasks).isLessThanOrEqualTo(best + 1);
    assertThat(probed.trueDelay(rate, subtasks)).isBetween(0.0, 1.05 * millis / 1000);
  }

  @Test
  void withoutAPlanThereIsAReason() {
    probed.run(200, 200, 100);

    assertThat(plan(400, 20).obstacle().orElseThrow()).contains("20 ms", "buffer-timeout");
    assertThat(plan(20_000, 900).obstacle().orElseThrow()).contains("maximum parallelism of 128");
    maxSlots = OptionalInt.of(3);
    assertThat(plan(800, 9000).obstacle().orElseThrow()).contains("needs 9 slots");
    pinned = Set.of(probed.work.id());
    assertThat(plan(800, 900).obstacle().orElseThrow()).contains("work is pinned", "about 400/s");
  }

  @Test
  void noPlanGoesBeyondTheCores() {
    for (int rate = 100; rate < 300; rate += 10) {
      probed.source.cpuLoad = rate / 1000.0;
      probed.run(rate, rate, 10);
    }

    assertThat(plan(900, 9000).obstacle()).isEmpty();
    assertThat(plan(2000, 9000).obstacle().orElseThrow()).contains("more cores", "about 1,000/s");
  }

  private Plan plan(double rate, int millis) {
    JobModel model = new JobModel(probed.newest(), JobLearner.learnFrom(probed.snapshots));
    Goal goal =
        new Goal(Optional.of(Duration.ofMillis(millis)), 0, maxSlots, List.of(), Bounds.NONE);
    return Plan.of(model.under(new Demand(Map.of(probed.source.id(), rate))), goal, pinned);
  }
}
