package io.millrace.scale.plan;

import io.millrace.job.Edge;
import io.millrace.job.Operator;
import io.millrace.job.OperatorSample;
import io.millrace.job.Parallelism;
import io.millrace.predict.Demand;
import io.millrace.predict.JobModel;
import io.millrace.predict.OperatorModel;
import io.millrace.predict.Outlook;
import io.millrace.predict.Skew;
import java.util.ArrayList;
import java.util.List;

/** What a job asks of its machines. Links count stages from 0. */
public record Needs(List<Stage> stages, List<Link> links) {
  /** The share of the cores that a plan fills. */
  private static final double FULL = 0.8;

  /** The heap of a subtask with no state. */
  private static final double BARE_BYTES = 32 << 20;

  /** Objects take about this many times the room of their serialised form. */
  private static final double INFLATION = 3;

  /** State may fill half the heap. The collector needs the rest. */
  private static final double FOR_COLLECTING = 2;

  /**
   * Flink's default memory model gives the network at least a fifth of what the tasks' heap has.
   */
  private static final double HEAP_PER_NETWORK_BYTE = 5;

  /** Flink's network buffers for each channel, and for all of an edge's channels together. */
  private static final int OWN_BUFFERS = 2;

  private static final int FLOATING_BUFFERS = 8;

  /**
   * An operator, with the needs of its busiest subtask.
   *
   * @param group the slot-sharing group that it is in now
   */
  public record Stage(int subtasks, double cores, double heapBytes, String group) {}

  /**
   * An edge.
   *
   * @param bytesPerSecond what stays within a slot if both ends share their slots
   */
  public record Link(int from, int to, double bytesPerSecond) {}

  public Needs {
    stages = List.copyOf(stages);
    links = List.copyOf(links);
  }

  /** The stages are the job's operators, in the order of its graph. */
  public static Needs of(Outlook plan) {
    JobModel job = plan.network().model();
    List<Operator> operators = job.graph().operators();
    double busy = operators.stream().mapToDouble(it -> busySubtasks(plan, it)).sum();
    double rate = plan.network().demand().total().perSecond();
    double coresWhileBusy = busy > 0 ? job.coresFor(rate, busy) / busy : 0;
    double usual = new Demand(job.learned().usualRates()).total().perSecond();
    double growth = usual > 0 ? Math.max(1, rate / usual) : 1;

    List<Stage> stages = new ArrayList<>();
    List<Link> links = new ArrayList<>();
    for (Operator operator : operators) {
      int subtasks = plan.parallelism().get(operator.id());
      double cores = busiest(plan, operator) * coresWhileBusy / FULL;
      double state =
          growth
              * stateBytes(job, operator)
              * Skew.NONE.busiestShare(subtasks, job.units(operator));
      double heap =
          Math.max(
              BARE_BYTES + FOR_COLLECTING * state,
              HEAP_PER_NETWORK_BYTE * networkBytes(plan, operator));
      stages.add(new Stage(subtasks, cores, heap, operator.slotGroup()));
      for (Edge input : operator.inputs()) {
        int from = operators.indexOf(job.graph().operator(input.from()));
        links.add(new Link(from, stages.size() - 1, localBytes(plan, input, operator)));
      }
    }
    return new Needs(stages, links);
  }

  /** An operator whose busy time is unknown is taken to be always busy. */
  private static double busiest(Outlook plan, Operator operator) {
    double utilisation =
        plan.network().station(operator.id()).utilisation(plan.parallelism().get(operator.id()));
    return utilisation < 1 ? utilisation : 1;
  }

  private static double busySubtasks(Outlook plan, Operator operator) {
    return busiest(plan, operator)
        / plan.network().station(operator.id()).busiestShare(plan.parallelism().get(operator.id()));
  }

  /**
   * Millrace's windows report their heap. Other keyed operators share the checkpoint evenly, up to
   * the heap that is in use: more than that must be on disk.
   */
  private static double stateBytes(JobModel job, Operator operator) {
    OperatorSample sample = job.snapshot().operator(operator.id());
    if (sample.windows().isPresent()) {
      return sample.windows().get().stateBytes();
    } else if (!operator.isFedBy(Edge.Kind.HASH)) {
      return 0;
    }
    double inflated = INFLATION * (double) job.snapshot().checkpoints().stateBytes();
    double inUse = sample.jvm().heapUsedBytes() * sample.jvm().taskManagers();
    long keyed = job.graph().operators().stream().filter(it -> it.isFedBy(Edge.Kind.HASH)).count();
    return (inUse < inflated ? inUse : inflated) / (double) keyed;
  }

  private static double networkBytes(Outlook plan, Operator operator) {
    JobModel job = plan.network().model();
    Parallelism parallelism = plan.parallelism();
    int own = parallelism.get(operator.id());
    int buffers = 0;
    for (Edge input : operator.inputs()) {
      buffers += buffers(input, own, parallelism.get(input.from()));
    }
    for (Operator consumer : job.graph().consumers(operator.id()).stream().distinct().toList()) {
      for (Edge input : consumer.inputs()) {
        buffers +=
            input.from().equals(operator.id())
                ? buffers(input, own, parallelism.get(consumer.id()))
                : 0;
      }
    }
    return (double) buffers * job.snapshot().deployment().bufferBytes();
  }

  private static int buffers(Edge edge, int own, int others) {
    return FLOATING_BUFFERS + OWN_BUFFERS * (isPointwise(edge) ? (others + own - 1) / own : others);
  }

  /** A slot holds one subtask of each end, so of a shuffle only one channel in each is local. */
  private static double localBytes(Outlook plan, Edge edge, Operator consumer) {
    JobModel job = plan.network().model();
    int senders = plan.parallelism().get(edge.from());
    int receivers = plan.parallelism().get(consumer.id());
    OperatorModel receiving = job.operator(consumer.id());
    double records =
        plan.network().station(edge.from()).demand(senders)
            * job.operator(edge.from()).selectivity();
    double bytes =
        records
            * receiving.inputShare()
            * receiving.recordBytes()
            * (edge.kind() == Edge.Kind.BROADCAST ? receivers : 1);
    double local =
        bytes
            * (isPointwise(edge) ? Math.min(senders, receivers) : 1)
            / Math.max(senders, receivers);
    return local > 0 ? local : 0;
  }

  private static boolean isPointwise(Edge edge) {
    return edge.kind() == Edge.Kind.FORWARD || edge.kind() == Edge.Kind.RESCALE;
  }
}
