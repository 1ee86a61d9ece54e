package io.millrace.replay;

import io.millrace.job.Units;
import io.millrace.replay.Sizes.Size;
import io.millrace.scale.Goal;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A cheap schedule that knows the whole load, is never late and keeps to the budget of rescales.
 *
 * <p>Dynamic programming follows one schedule for each size through time, and drops it when it
 * falls behind or when a rescale from the cheapest one is better. The price of a rescale is then
 * searched until the budget holds. The true optimum can be a little cheaper, since a dearer
 * schedule with less backlog is sometimes the one to keep. Where a restart alone breaks the
 * objective, the delay is held to two restarts.
 */
final class Hindsight {
  private static final int SEARCHES = 8;

  /** The first price, as a share of the largest size's slot-time between two rescales. */
  private static final double FIRST_PRICE = 0.01;

  /** The shares of the budget that the search aims at, and at which it stops. */
  private static final double AIM = 0.985;

  private static final double CLOSE_ENOUGH = 0.97;

  /** No size with more headroom above the highest rate is tried. */
  private static final double MOST_HEADROOM = 1.3;

  /** A schedule, from its last change back. */
  private record Leg(int step, int size, int rescales, @Nullable Leg before) {}

  private final Blueprint job;
  private final Goal goal;
  private final List<Size> sizes;
  private final double step;
  private final double[] arrived;
  private final double[] perStep;
  private final int[] slots;
  private final int lead;
  private final double pause;
  private final double tolerated;

  Hindsight(Blueprint job, Sizes all, double[] rates, Goal goal) {
    this.job = job;
    this.goal = goal;
    double peak = Arrays.stream(rates).max().orElseThrow();
    int useful = all.carrying(MOST_HEADROOM * peak).slots();
    int most = Math.max(all.all().get(0).slots(), Math.min(useful, goal.mostSlots()));
    sizes = all.all().stream().filter(size -> size.slots() <= most).toList();
    step = Units.seconds(job.metering().step());
    arrived = new double[rates.length + 1];
    for (int i = 0; i < rates.length; i++) {
      arrived[i + 1] = arrived[i] + rates[i] * step;
    }

    Size largest = sizes.get(sizes.size() - 1);
    double steady = job.steadyDelay(peak, largest.parallelism());
    perStep = sizes.stream().mapToDouble(size -> size.capacity() * step).toArray();
    slots = sizes.stream().mapToInt(Size::slots).toArray();
    lead = (int) Math.ceil(Units.seconds(job.restarts().checkpoint()) / step);
    pause = Units.seconds(job.restarts().pauseAt(peak)) / step;
    double slack = (Units.seconds(goal.bound()) - steady) / step;
    tolerated = slack > pause ? slack : 2 * pause;
  }

  List<Change> schedule() {
    double allowed = goal.rescalesPerDay() * (1 + arrived.length * step / 86_400);
    double low = 0;
    double high = Double.POSITIVE_INFINITY;
    double price = FIRST_PRICE * arrived.length * slots[slots.length - 1] / Math.max(1, allowed);
    Leg best = null;
    for (int search = 0; best == null || search < SEARCHES; search++) {
      Leg found = cheapest(search < SEARCHES && allowed >= 1 ? price : Double.POSITIVE_INFINITY);
      double used = found.rescales() / Math.max(1, allowed);
      if (used > 1 && search < SEARCHES) {
        low = price;
      } else if (used > CLOSE_ENOUGH || search >= SEARCHES) {
        best = found;
        break;
      } else {
        best = found;
        high = price;
      }
      // The number of rescales falls about as the square root of their price.
      double guess = price * Math.max(0.1, Math.pow(used / AIM, 2));
      price = guess > low && guess < high ? guess : Math.sqrt(low * high);
    }
    Deque<Change> schedule = new ArrayDeque<>();
    for (Leg leg = best; leg != null; leg = leg.before()) {
      Duration asked = job.metering().step().multipliedBy(Math.max(0, leg.step() - lead));
      schedule.addFirst(new Change(asked, sizes.get(leg.size()).parallelism()));
    }
    return List.copyOf(schedule);
  }

  /** The price of a rescale is in slot-steps. */
  private Leg cheapest(double price) {
    int count = slots.length;
    double[] cost = new double[count];
    double[] done = new double[count];
    int[] since = new int[count];
    @Nullable Leg[] before = new Leg[count];
    for (int now = 1; now < arrived.length; now++) {
      double due = arrivedBy(now - tolerated);
      double dueAfterPause = arrivedBy(now + pause - tolerated);
      int from = -1;
      for (int i = 0; i < count; i++) {
        double running = since[i] == 0 ? now : now - since[i] - pause;
        if (running > 0) {
          double reach = done[i] + (running < 1 ? running : 1) * perStep[i];
          done[i] = reach < arrived[now] ? reach : arrived[now];
        }
        cost[i] += done[i] < due && i < count - 1 ? Double.POSITIVE_INFINITY : slots[i];
        if (running > lead && done[i] >= dueAfterPause && (from < 0 || cost[i] < cost[from])) {
          from = i;
        }
      }
      if (from >= 0) {
        Leg leg = leg(from, since, before);
        for (int i = 0; i < count; i++) {
          if (cost[from] + price < cost[i]) {
            cost[i] = cost[from] + price;
            done[i] = done[from];
            since[i] = now;
            before[i] = leg;
          }
        }
      }
    }
    int best = 0;
    for (int i = 0; i < count; i++) {
      best = cost[i] < cost[best] ? i : best;
    }
    return leg(best, since, before);
  }

  private static Leg leg(int size, int[] since, @Nullable Leg[] before) {
    Leg earlier = before[size];
    return new Leg(since[size], size, earlier == null ? 0 : earlier.rescales() + 1, earlier);
  }

  private double arrivedBy(double steps) {
    int whole = (int) Math.max(0, steps);
    return steps <= 0
        ? 0
        : arrived[whole]
            + (steps - whole) * (arrived[Math.min(whole + 1, arrived.length - 1)] - arrived[whole]);
  }
}
