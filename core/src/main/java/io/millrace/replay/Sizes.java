package io.millrace.replay;

import static java.util.Objects.requireNonNull;

import io.millrace.job.Edge;
import io.millrace.job.Operator;
import io.millrace.job.OperatorId;
import io.millrace.job.Parallelism;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The best that a simulated job can do with each number of slots, known from its mechanics. */
final class Sizes {
  private static final double ROUNDING = 1 + 1e-9;

  /** The capacity is in records a second that arrive at the job. */
  record Size(Parallelism parallelism, int slots, double capacity) {}

  private final Blueprint job;
  private final Map<OperatorId, Double> perArrival = new HashMap<>();
  private final List<Size> sizes = new ArrayList<>();

  /** Widens the tightest operator again and again, until the job can carry the rate or no more. */
  Sizes(Blueprint job, double upToRate) {
    this.job = job;
    for (Operator operator : job.graph().operators()) {
      double offered = operator.isSource() ? 1 : 0;
      for (Edge input : operator.inputs()) {
        offered +=
            requireNonNull(perArrival.get(input.from()))
                * job.mechanics(input.from()).selectivity();
      }
      perArrival.put(operator.id(), offered * job.mechanics(operator.id()).inputShare());
    }
    Parallelism parallelism = Parallelism.of(job.graph(), id -> job.pinned().getOrDefault(id, 1));
    while (true) {
      Parallelism now = parallelism;
      List<Operator> tightest =
          job.graph().forwardGroups().stream()
              .min(Comparator.comparingDouble(it -> capacity(it, now.get(it.get(0).id()))))
              .orElseThrow();
      int subtasks = now.get(tightest.get(0).id());
      Size size = new Size(now, now.slots(job.graph()), capacity(tightest, subtasks));
      int wider = wider(tightest, subtasks);
      boolean enough = !sizes.isEmpty() && largest().capacity() >= upToRate;
      if (enough && size.slots() > largest().slots()) {
        break;
      }
      keep(size);
      if (wider == subtasks) {
        break;
      }
      parallelism = now.with(tightest, wider);
    }
  }

  /** From the smallest to the largest. */
  List<Size> all() {
    return sizes;
  }

  /** The smallest that keeps up with a rate, or else the largest. */
  Size carrying(double rate) {
    int low = 0;
    int high = sizes.size() - 1;
    while (low < high) {
      int middle = (low + high) / 2;
      if (sizes.get(middle).capacity() * ROUNDING >= rate) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return sizes.get(low);
  }

  /** The slots that a rate needs. Beyond the largest size they are counted in proportion. */
  double idealSlots(double rate) {
    Size size = carrying(rate);
    double overload = rate / size.capacity() / ROUNDING;
    return rate == 0 ? 0 : Math.ceil(size.slots() * Math.max(1, overload));
  }

  private Size largest() {
    return sizes.get(sizes.size() - 1);
  }

  private void keep(Size size) {
    if (!sizes.isEmpty() && largest().slots() == size.slots()) {
      sizes.set(sizes.size() - 1, size);
    } else if (sizes.isEmpty() || size.capacity() > largest().capacity()) {
      sizes.add(size);
    }
  }

  private int wider(List<Operator> group, int subtasks) {
    if (group.stream().noneMatch(it -> job.pinned().containsKey(it.id()))) {
      int most = group.stream().mapToInt(Operator::maxParallelism).min().orElseThrow();
      for (int wider = subtasks + 1; wider <= most; wider++) {
        if (capacity(group, wider) > capacity(group, subtasks)) {
          return wider;
        }
      }
    }
    return subtasks;
  }

  private double capacity(List<Operator> group, int subtasks) {
    double lowest = Double.POSITIVE_INFINITY;
    for (Operator operator : group) {
      double own = job.mechanics(operator.id()).capacity(subtasks);
      lowest = Math.min(lowest, own / requireNonNull(perArrival.get(operator.id())));
    }
    return lowest;
  }
}
