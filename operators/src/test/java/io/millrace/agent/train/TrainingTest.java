package io.millrace.agent.train;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.millrace.agent.Agent;
import io.millrace.agent.Controller;
import io.millrace.agent.Design;
import io.millrace.agent.Golden;
import io.millrace.agent.Guard;
import io.millrace.agent.Player;
import io.millrace.pack.Threshold;
import io.millrace.window.TimeWindows;
import io.millrace.window.Windows;
import io.millrace.window.operator.DryRun;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A user's own function and sample, at service times that the test sets. */
class TrainingTest {
  private static final Duration BOUND = ofMillis(500);
  private static final Duration LENGTH = ofMinutes(3);

  /** A window holds 300 to 1,500 records: at most 300 ms unpacked, and 900 ms packed. */
  private static final ServiceTimes TIMES =
      new ServiceTimes(1000, 200_000, 400_000, 1000, List.of(0.97, 1.0, 1.03));

  private static final List<Order> ORDERS = orders();
  private static final Subject<Order> SUBJECT = subject(ORDERS);
  private static final Episode<Order> EPISODE = new Episode<>(SUBJECT, TIMES, BOUND, LENGTH);

  public record Order(long time, int customer, long cents) {}

  @Test
  void feedbackAndATrainedAgentKeepTheBoundOnLessThanAnySafeFixedD() throws Exception {
    Agent agent = training(Design.UNIT_FREE, 20, 1).train(TIMES, () -> {}).agent();
    double leastFixed = Double.MAX_VALUE;
    for (double share : Rival.FIXED_SHARES) {
      Outcome fixed = play(Rival.fixed(share, SUBJECT.size()));
      leastFixed = fixed.isSafe() ? Math.min(leastFixed, fixed.stateBytes()) : leastFixed;
    }

    assertThat(play(Rival.fixed(0, SUBJECT.size())).isSafe()).isFalse();
    for (Rival rival : List.of(Rival.feedback(BOUND), Rival.of(agent, BOUND))) {
      assertThat(play(rival).keptPercent()).as(rival.name()).isGreaterThanOrEqualTo(99);
      assertThat(play(rival).stateBytes()).as(rival.name()).isLessThan(leastFixed);
    }
  }

  @ParameterizedTest
  @EnumSource(Design.class)
  void resultsAreThoseOfNeverPackingUnderEveryAgent(Design design) throws Exception {
    Outcome never = EPISODE.play(Threshold.fixed(Threshold.NEVER), 1);
    Player exploring = new Player(design, design.learner(1));
    Agent agent = Golden.untrained(design, 1);

    for (Controller controller :
        List.<Controller>of(exploring::propose, agent.controller(), agent.learningController())) {
      assertThat(EPISODE.play(new Guard(BOUND, controller), 1).checksum())
          .isEqualTo(never.checksum())
          .isNotZero();
    }
  }

  @Test
  void theSameSeedAndServiceTimesGiveTheSameAgent() throws Exception {
    assertThat(identityAfterTraining(1))
        .isEqualTo(identityAfterTraining(1))
        .isNotEqualTo(identityAfterTraining(2));
  }

  @Test
  void inputQueuesWhileTheWindowsAreBehind() throws Exception {
    ServiceTimes slow = new ServiceTimes(0, 10_000_000, 0, 0, List.of(1.0));

    Outcome outcome =
        new Episode<>(SUBJECT, slow, BOUND, LENGTH).play(Threshold.fixed(Duration.ZERO), 1);

    assertThat(outcome.keptPercent()).isZero();
    assertThat(outcome.worstLatency()).isGreaterThan(60_000);
  }

  @Test
  void aCatchUpUnpacksNothing() throws Exception {
    Feed<Order> feed = SUBJECT.feed(1, LENGTH, Integer.MAX_VALUE);
    SimulatedClock clock =
        new SimulatedClock(new ServiceTimes(0, 20_000, 120_000, 0, List.of(1.0)), 1, 0);
    Guard guard = new Guard(BOUND, Controller.feedback());
    List<Duration> latencies = new ArrayList<>();
    Threshold checked =
        status -> {
          latencies.add(status.outputLatency());
          assertThat(guard.next(status)).isZero();
          return Duration.ZERO;
        };

    try (DryRun<Order> run = SUBJECT.start(checked, clock::timing, result -> {})) {
      // The input never waits, and each watermark closes ten slides.
      for (long time = feed.start(); !feed.isSpent(); time += 20_000) {
        clock.waitUntil(0);
        feed.until(time, run::record);
        run.fire(time);
        run.steer();
      }
    }

    assertThat(Collections.max(latencies)).isGreaterThan(BOUND);
  }

  @Test
  void oneCallMeasuresTrainsAndCompares() throws Exception {
    Training training = new Training(SUBJECT, BOUND, Design.WEL_AW, 2, ofSeconds(10), 1);
    AtomicInteger episodes = new AtomicInteger();

    Training.Result result = training.run(episodes::incrementAndGet);

    assertThat(episodes).hasValue(training.allEpisodes());
    assertThat(result.times().read()).isPositive();
    assertThat(result.curve()).hasSize(2);
    assertThat(result.comparison()).containsKeys("D 0.0", "D 1.0", "feedback", "agent wel-aw");
    assertThat(result.comparison().values().stream().map(Outcome::checksum).distinct()).hasSize(1);
  }

  @Test
  void aThinnedSampleStandsForTheWhole() throws Exception {
    Episode<Order> thinned = new Episode<>(SUBJECT, TIMES, BOUND, LENGTH, 300);

    assertThat(thinned.play(Threshold.fixed(Threshold.NEVER), 1).stateBytes())
        .isCloseTo(
            EPISODE.play(Threshold.fixed(Threshold.NEVER), 1).stateBytes(), withinPercentage(10));
  }

  @Test
  void whatCannotBeTrainedOnIsExplained() {
    Sample<Order> sample = Sample.of(ORDERS, Order::time, Order::customer);
    TypeInformation<Order> type = TypeInformation.of(Order.class);
    Subject<Order> reducing =
        Subject.of(type, sample, orders -> windows(orders).reduce((first, second) -> first));

    assertThatThrownBy(() -> ServiceTimes.measure(subject(ORDERS.subList(0, 100))))
        .hasMessageContaining("Record more");
    assertThatThrownBy(() -> ServiceTimes.measure(reducing))
        .hasMessageContaining("keep no records");
    assertThatThrownBy(() -> ServiceTimes.measure(Subject.of(type, sample, orders -> orders)))
        .hasMessageContaining("must end in Windows.sliding");
  }

  private static String identityAfterTraining(long seed) throws Exception {
    return training(Design.UNIT_FREE, 2, seed)
        .train(TIMES, () -> {})
        .agent()
        .controller()
        .identity();
  }

  private static Training training(Design design, int episodes, long seed) {
    return new Training(SUBJECT, BOUND, design, episodes, LENGTH, seed);
  }

  private static Outcome play(Rival rival) throws Exception {
    return rival.play(EPISODE, () -> {});
  }

  private static Subject<Order> subject(List<Order> orders) {
    return Subject.of(
        TypeInformation.of(Order.class),
        Sample.of(orders, Order::time, Order::customer),
        input -> windows(input).process(new Total()));
  }

  private static TimeWindows<Order, Integer> windows(DataStream<Order> orders) {
    return Windows.sliding(orders.keyBy(Order::customer), ofMinutes(1), ofSeconds(2));
  }

  /** From 5 to 25 orders a second and back, every ten minutes. */
  private static List<Order> orders() {
    Random random = new Random(1);
    List<Order> orders = new ArrayList<>();
    for (double second = 0;
        second < 1200;
        second += 1 / (15 - 10 * Math.cos(second * Math.PI / 300))) {
      orders.add(new Order((long) (1000 * second), random.nextInt(100), random.nextInt(10_000)));
    }
    return orders;
  }

  /** Rich, and with keyed state of its own. */
  private static final class Total extends ProcessWindowFunction<Order, Long, Integer, TimeWindow> {
    private transient ValueStateDescriptor<Long> last;

    @Override
    public void open(OpenContext context) {
      getRuntimeContext().getMetricGroup().counter("windows");
      last = new ValueStateDescriptor<>("last", Types.LONG);
    }

    @Override
    public void process(
        Integer customer, Context context, Iterable<Order> orders, Collector<Long> out)
        throws IOException {
      ValueState<Long> before = context.globalState().getState(last);
      long total = before.value() == null ? 0 : before.value() / 2;
      for (Order order : orders) {
        total = 31 * total + order.cents();
      }
      before.update(total);
      out.collect(total);
    }
  }
}
