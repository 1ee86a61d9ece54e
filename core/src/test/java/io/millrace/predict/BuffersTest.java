package io.millrace.predict;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.millrace.job.Deployment;
import io.millrace.job.Edge;
import io.millrace.job.OperatorId;
import io.millrace.job.Parallelism;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;

class BuffersTest {
  private static final double TIMEOUT = 0.1;
  private static final int BYTES = 1000;
  private static final OperatorId LEFT = new OperatorId("left");
  private static final OperatorId RIGHT = new OperatorId("right");
  private static final Parallelism PRODUCERS = new Parallelism(Map.of(LEFT, 1, RIGHT, 3));

  @Property(tries = 20, seed = "7")
  void aRecordWaitsForHalfABatch(@ForAll @DoubleRange(min = 0.01, max = 1) double filling) {
    Random random = new Random(1);
    double waited = 0;
    int records = 50_000;
    for (int i = 0; i < records; i++) {
      waited += Math.min(TIMEOUT * random.nextDouble(), filling * random.nextDouble());
    }

    Buffers buffers = buffers(List.of(new Edge(LEFT, Edge.Kind.FORWARD)), BYTES / filling);

    assertThat(buffers.batch(1, 1, PRODUCERS) / 2).isCloseTo(waited / records, withinPercentage(2));
  }

  @Test
  void eachPairOfSubtasksFillsABufferOfItsOwn() {
    double flood = 1e7;
    Buffers buffers =
        buffers(
            List.of(new Edge(LEFT, Edge.Kind.BROADCAST), new Edge(RIGHT, Edge.Kind.HASH)),
            flood,
            flood);

    assertThat(buffers.batch(0, 4, 0.25, PRODUCERS)).isCloseTo(BYTES / flood, withinPercentage(1));
    assertThat(buffers.batch(1, 4, 0.25, PRODUCERS))
        .isCloseTo(3 * 4 * BYTES / flood, withinPercentage(1));
  }

  @Test
  void withNoKnownFlowTheTimeOutDecides() {
    List<Edge> inputs = List.of(new Edge(LEFT, Edge.Kind.HASH));

    assertThat(buffers(inputs, Double.NaN).batch(2, 0.5, PRODUCERS)).isEqualTo(TIMEOUT);
    assertThat(buffers(inputs, 0.0).batch(2, 0.5, PRODUCERS)).isEqualTo(TIMEOUT);
    assertThat(buffers(List.of()).batch(2, 0.5, PRODUCERS)).isZero();
  }

  private static Buffers buffers(List<Edge> inputs, Double... bytesPerSecond) {
    Deployment deployment =
        new Deployment(
            "1",
            Instant.EPOCH,
            Instant.EPOCH,
            Optional.empty(),
            Duration.ofMillis(100),
            BYTES,
            true,
            false,
            Optional.empty());
    return new Buffers(inputs, List.of(bytesPerSecond), deployment);
  }
}
