package io.millrace.bench.scaling;

import io.millrace.job.Edge;
import io.millrace.job.JobGraph;
import io.millrace.job.Operator;
import io.millrace.job.OperatorId;
import io.millrace.predict.Skew;
import io.millrace.replay.Blueprint;
import io.millrace.replay.Mechanics;
import io.millrace.replay.Metering;
import io.millrace.replay.Restarts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Five operators in a row, two of them keyed with a hot key, seen through noisy and late metrics.
 * Partitions and key groups have many divisors, which Apache's autoscaler needs to do its best.
 */
final class SkewedJob {
  private static final int PARTITIONS = 120;
  private static final int KEY_GROUPS = 720;

  private final List<Operator> operators = new ArrayList<>();
  private final Map<OperatorId, Mechanics> mechanics = new HashMap<>();

  private SkewedJob() {}

  static Blueprint blueprint(Restarts restarts) {
    SkewedJob job = new SkewedJob();
    job.add("read", Edge.Kind.REBALANCE, Mechanics.linear(4000, 1, PARTITIONS, Skew.NONE));
    job.add("parse", Edge.Kind.REBALANCE, Mechanics.linear(1500, 0.8, 0, Skew.NONE));
    job.add("enrich", Edge.Kind.HASH, Mechanics.linear(700, 1, KEY_GROUPS, hotKey(0.005)));
    job.add("aggregate", Edge.Kind.HASH, Mechanics.linear(2000, 0.2, KEY_GROUPS, hotKey(0.03)));
    job.add("write", Edge.Kind.REBALANCE, Mechanics.linear(800, 0, 0, Skew.NONE));
    Metering metering = Metering.likeFlink(Duration.ofSeconds(10));
    return new Blueprint(
        new JobGraph(job.operators), job.mechanics, Map.of(), restarts, metering, Optional.empty());
  }

  private static Skew hotKey(double share) {
    return new Skew(share, 1 - share);
  }

  private void add(String name, Edge.Kind edge, Mechanics truth) {
    OperatorId id = new OperatorId(name);
    List<Edge> inputs =
        operators.isEmpty()
            ? List.of()
            : List.of(new Edge(operators.get(operators.size() - 1).id(), edge));
    operators.add(new Operator(id, name, KEY_GROUPS, "default", inputs, Set.of()));
    mechanics.put(id, truth);
  }
}
