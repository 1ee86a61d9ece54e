package io.millrace.predict;

import static java.util.Objects.requireNonNull;

import io.millrace.job.Edge;
import io.millrace.job.Operator;
import io.millrace.job.OperatorId;
import io.millrace.job.Parallelism;
import io.millrace.job.Units;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A job under one demand, as a network of queues. The demand is carried through the graph by the
 * operators' selectivities, so each is sized for what it would get if nothing held it back.
 */
public final class Network {
  private final JobModel model;
  private final Demand demand;
  private final Map<OperatorId, Station> stations = new HashMap<>();

  Network(JobModel model, Demand demand) {
    this.model = model;
    this.demand = demand;
    OperatorId heaviest = null;
    double mostWork = 0;
    Map<OperatorId, Double> output = new HashMap<>();
    for (Operator operator : model.graph().operators()) {
      OperatorId id = operator.id();
      OperatorModel learned = model.operator(id);
      Inflow inflow =
          operator.isSource()
              ? new Inflow(demand.at(id), 0)
              : Inflow.of(operator, from -> requireNonNull(output.get(from)))
                  .times(learned.inputShare());
      double in = inflow.total(model.snapshot().operator(id).subtasks().size());
      output.put(id, in == 0 ? 0 : in * learned.selectivity());
      double bytesPerOutput = learned.inputShare() * learned.recordBytes();
      List<Double> bytes =
          operator.inputs().stream()
              .map(it -> requireNonNull(output.get(it.from())) * bytesPerOutput)
              .toList();
      Buffers buffers = new Buffers(operator.inputs(), bytes, model.snapshot().deployment());
      stations.put(id, new Station(operator, model, inflow, buffers, Station.CoreLoad.NONE));
      if (in * learned.cost() > mostWork) {
        mostWork = in * learned.cost();
        heaviest = id;
      }
    }
    CoreUse use = model.correction().cores();
    if (heaviest != null && use.perRecord() > 0) {
      double full = use.utilisation(demand.total().perSecond(), Cores.available(model.snapshot()));
      if (full > 0) {
        stations.put(
            heaviest, station(heaviest).heldTo(new Station.CoreLoad(full, use.computes())));
      }
    }
  }

  public JobModel model() {
    return model;
  }

  public Demand demand() {
    return demand;
  }

  public Station station(OperatorId id) {
    return requireNonNull(stations.get(id));
  }

  /** Whether an operator's cost and demand are known well enough to take subtasks from it. */
  public boolean isSettled(OperatorId id) {
    return model.operator(id).settled() && !Double.isNaN(station(id).utilisation(1));
  }

  /** The highest known utilisation among operators that all run at the given parallelism. */
  public double utilisation(List<Operator> group, int parallelism) {
    double highest = 0;
    for (Operator operator : group) {
      double utilisation = station(operator.id()).utilisation(parallelism);
      highest = utilisation > highest ? utilisation : highest;
    }
    return highest;
  }

  /** An operator's own steady delay in seconds, were it to run at {@code subtasks}. */
  public double delay(Operator operator, int subtasks, Parallelism others) {
    return station(operator.id()).delay(subtasks, others);
  }

  public Prediction predict(Parallelism parallelism) {
    Map<OperatorId, Double> delays = new HashMap<>();
    Map<OperatorId, OperatorId> slowestInput = new HashMap<>();
    OperatorId last = model.graph().operators().get(0).id();
    OperatorId bottleneck = last;
    double highest = 0;
    for (Operator operator : model.graph().operators()) {
      OperatorId id = operator.id();
      double before = 0;
      for (Edge input : operator.inputs()) {
        double upstream = requireNonNull(delays.get(input.from()));
        if (upstream >= before) {
          before = upstream;
          slowestInput.put(id, input.from());
        }
      }
      double delay = before + delay(operator, parallelism.get(id), parallelism);
      delays.put(id, delay);
      last = delay >= requireNonNull(delays.get(last)) ? id : last;
      double utilisation = station(id).utilisation(parallelism.get(id));
      if (utilisation > highest) {
        highest = utilisation;
        bottleneck = id;
      }
    }

    List<OperatorId> path = new ArrayList<>();
    for (OperatorId id = last; id != null; id = slowestInput.get(id)) {
      path.add(id);
    }
    double delay = requireNonNull(delays.get(last));
    return new Prediction(
        demand.total(),
        highest,
        bottleneck,
        Double.isFinite(delay) ? Optional.of(Units.duration(delay)) : Optional.empty(),
        path);
  }

  /** The terms of the delay, summed along the slowest path. */
  double[] delayTerms(Parallelism parallelism) {
    double[] sums = new double[Station.DELAY.weights().size()];
    for (OperatorId id : predict(parallelism).slowestPath()) {
      Station station = station(id);
      int subtasks = parallelism.get(id);
      double[] terms = station.delayTerms(subtasks, parallelism, station.utilisation(subtasks));
      Arrays.setAll(sums, i -> sums[i] + terms[i]);
    }
    return sums;
  }
}
