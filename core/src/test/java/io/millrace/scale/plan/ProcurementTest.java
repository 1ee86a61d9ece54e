package io.millrace.scale.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.millrace.fake.Scenario;
import io.millrace.job.Edge;
import io.millrace.job.Parallelism;
import io.millrace.job.WindowSample;
import io.millrace.predict.Demand;
import io.millrace.predict.JobModel;
import io.millrace.predict.Outlook;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ProcurementTest {
  private static final double GIB = 1 << 30;
  private static final Duration PATIENCE = Duration.ofHours(1);
  private static final List<Machine> MACHINES =
      List.of(
          new Machine("small", 2, 4 * GIB, 0.09),
          new Machine("general", 4, 16 * GIB, 0.19),
          new Machine("compute", 8, 16 * GIB, 0.34),
          new Machine("memory", 4, 32 * GIB, 0.25));

  @Property(tries = 60, seed = "7", shrinking = ShrinkingMode.OFF)
  void noGroupingOnAnyMachineIsCheaperOrPartsLessTraffic(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 7) int stages) {
    Needs needs = randomJob(new Random(seed), stages);

    Procurement.Result result = Procurement.cheapest(needs, MACHINES, () -> PATIENCE).orElseThrow();

    double[] best = tryEverything(needs, new ArrayList<>());
    assertThat(result.optimal()).isTrue();
    assertThat(result.placement().price()).isCloseTo(best[0], within(1e-9));
    assertThat(result.placement().crossing()).isCloseTo(best[1], within(1e-3));
    assertFits(needs, result.placement());
  }

  @Test
  void aLargeJobGetsASoundPlacementAndABoundEvenWithNoTime() {
    Needs needs = randomJob(new Random(1), 200);

    Procurement.Result result =
        Procurement.cheapest(needs, MACHINES, () -> Duration.ZERO).orElseThrow();

    assertFits(needs, result.placement());
    assertThat(result.optimal()).isFalse();
    assertThat(result.placement().price())
        .isBetween(result.lowestPrice(), 1.25 * result.lowestPrice());
  }

  @Test
  void withTimeALargeJobPartsLessTraffic() {
    Needs needs = randomJob(new Random(2), 60);
    List<Machine> one = List.of(new Machine("only", 1, 16 * GIB, 1));

    Placement quick =
        Procurement.cheapest(needs, one, () -> Duration.ZERO).orElseThrow().placement();
    Placement solved = Procurement.cheapest(needs, one, () -> PATIENCE).orElseThrow().placement();

    assertThat(solved.beats(quick)).isTrue();
    assertFits(needs, solved);
  }

  @Test
  void theLightestEdgeIsTheOneThatIsParted() {
    Needs.Stage half = new Needs.Stage(4, 0.5, 1e8, "default");
    List<Needs.Link> links =
        List.of(new Needs.Link(0, 1, 900), new Needs.Link(1, 2, 10), new Needs.Link(2, 3, 500));
    Needs needs = new Needs(Collections.nCopies(4, half), links);

    Placement placement = cheapest(needs, new Machine("single", 1, 4 * GIB, 1)).orElseThrow();

    assertThat(placement.groups()).containsExactly(0, 0, 1, 1);
    assertThat(placement.taskManagers()).isEqualTo(8);
    assertThat(placement.keepsGroups(needs)).isFalse();
  }

  @Test
  void groupsThatCostNothingAreLeftAsTheyAre() {
    Needs needs =
        new Needs(
            List.of(new Needs.Stage(2, 0.1, 1e8, "a"), new Needs.Stage(2, 0.1, 1e8, "b")),
            List.of());

    assertThat(cheapest(needs, MACHINES.get(1)).orElseThrow().keepsGroups(needs)).isTrue();
  }

  @Test
  void aSubtaskThatFitsNoMachineGetsNoPlacement() {
    Needs needs = new Needs(List.of(new Needs.Stage(1, 0.1, 3 * GIB, "default")), List.of());

    assertThat(cheapest(needs, MACHINES.get(0))).isEmpty();
    assertThat(cheapest(needs, new Machine("tiny", 1, GIB / 2, 1))).isEmpty();
  }

  @Test
  void workThatWaitsNeedsFewCoresAndStateIsSharedOut() {
    Scenario scenario = new Scenario(Edge.Kind.HASH);
    scenario.apply = false;
    scenario.work.at(4).windows = Optional.of(new WindowSample(GIB, 1000, Optional.empty()));
    scenario.run(2000, 120);
    JobModel job =
        new JobModel(scenario.job.snapshot(), scenario.log.recall().orElseThrow().learned());
    Parallelism doubled =
        job.snapshot().parallelism().with(job.graph().consumers(scenario.source.id()), 8);

    Needs needs =
        Needs.of(new Outlook(job.under(new Demand(Map.of(scenario.source.id(), 4000.0))), doubled));

    // Two busy subtasks used 0.2 cores, so one that is half busy takes 0.05, or 80% of this.
    assertThat(needs.stages().get(1).cores()).isCloseTo(0.0625, withinPercentage(5));
    assertThat(needs.stages().get(1).heapBytes())
        .isCloseTo(GIB / 2 + GIB / 32, withinPercentage(1));
    assertThat(needs.links().get(0).bytesPerSecond())
        .isCloseTo(4000 * 20 / 8.0, withinPercentage(1));
  }

  private static Optional<Placement> cheapest(Needs needs, Machine machine) {
    return Procurement.cheapest(needs, List.of(machine), () -> PATIENCE)
        .map(Procurement.Result::placement);
  }

  private static Needs randomJob(Random random, int size) {
    List<Needs.Stage> stages = new ArrayList<>();
    List<Needs.Link> links = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      stages.add(
          new Needs.Stage(
              1 + random.nextInt(12), random.nextDouble(), random.nextDouble() * GIB, "default"));
      for (int input = 0; i > 0 && input <= random.nextInt(2); input++) {
        links.add(new Needs.Link(random.nextInt(i), i, random.nextInt(1000)));
      }
    }
    return new Needs(stages, links);
  }

  /** The lowest price and then traffic, over all groupings that begin with these groups. */
  private static double[] tryEverything(Needs needs, List<Integer> groups) {
    if (groups.size() == needs.stages().size()) {
      return new double[] {price(needs, groups), crossing(needs, groups)};
    }
    return IntStream.rangeClosed(0, Set.copyOf(groups).size())
        .mapToObj(
            next -> tryEverything(needs, Stream.concat(groups.stream(), Stream.of(next)).toList()))
        .min(
            Comparator.<double[]>comparingLong(it -> Math.round(1000 * it[0]))
                .thenComparingDouble(it -> it[1]))
        .orElseThrow();
  }

  private static double price(Needs needs, List<Integer> groups) {
    double slots = byGroup(needs, groups, Needs.Stage::subtasks, Math::max).sum();
    return MACHINES.stream()
        .mapToDouble(it -> Math.ceil(slots / slotsThatFit(needs, groups, it)) * it.price())
        .min()
        .orElseThrow();
  }

  private static double slotsThatFit(Needs needs, List<Integer> groups, Machine machine) {
    double cores = byGroup(needs, groups, Needs.Stage::cores, Double::sum).max().orElseThrow();
    double heap = byGroup(needs, groups, Needs.Stage::heapBytes, Double::sum).max().orElseThrow();
    return Math.floor(
        Math.min(
            Procurement.MOST_SLOTS_EACH,
            Math.min(machine.cores() / cores, machine.taskHeapBytes() / heap)));
  }

  private static double crossing(Needs needs, List<Integer> groups) {
    return needs.links().stream()
        .mapToDouble(
            it -> groups.get(it.from()).equals(groups.get(it.to())) ? 0 : it.bytesPerSecond())
        .sum();
  }

  private static DoubleStream byGroup(
      Needs needs,
      List<Integer> groups,
      ToDoubleFunction<Needs.Stage> value,
      BinaryOperator<Double> merge) {
    Map<Integer, Double> values = new HashMap<>();
    for (int i = 0; i < groups.size(); i++) {
      values.merge(groups.get(i), value.applyAsDouble(needs.stages().get(i)), merge);
    }
    return values.values().stream().mapToDouble(it -> it);
  }

  private static void assertFits(Needs needs, Placement placement) {
    double slots = byGroup(needs, placement.groups(), Needs.Stage::subtasks, Math::max).sum();
    assertThat(placement.taskManagers() * placement.slotsEach())
        .isGreaterThanOrEqualTo((int) slots);
    assertThat(slotsThatFit(needs, placement.groups(), placement.machine()))
        .isGreaterThanOrEqualTo(placement.slotsEach());
  }
}
