package io.millrace.scale.plan;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingDouble;
import static java.util.Comparator.comparingInt;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Finds the cheapest TaskManagers for a job, and at that price the slot-sharing groups that part
 * the least traffic.
 *
 * <p>Every type of machine is tried with every number of slots, in the order of a lower bound on
 * the price. Quick groupings come first, then swaps, and an integer program wherever the bound
 * still leaves room.
 */
public final class Procurement {
  /** Leaves a command that searches so long time to answer within two seconds. */
  public static final Duration USUAL_LIMIT = Duration.ofMillis(700);

  public static final int MOST_SLOTS_EACH = 64;

  /** The program grows with the square of the stages. Beyond these, it finds nothing in time. */
  private static final int MOST_STAGES_TO_SOLVE = 24;

  private final Needs needs;
  private final Supplier<Duration> timeLeft;
  private final List<Bid> bids;
  private Placement best;

  /**
   * The best placement that was found.
   *
   * @param lowestPrice no placement costs less
   * @param optimal whether it is proven that none is cheaper, or as cheap with less traffic
   */
  public record Result(Placement placement, double lowestPrice, boolean optimal) {}

  /** A shape, and the TaskManagers that it would take at the very least. */
  private record Bid(Shape shape, int fewest) {
    double price() {
      return fewest * shape.machine().price();
    }
  }

  private record Start(Shape shape, Placement placement) {}

  private Procurement(Needs needs, List<Bid> bids, Supplier<Duration> timeLeft) {
    this.needs = needs;
    this.bids = bids;
    this.timeLeft = timeLeft;
    best =
        Placement.of(
                needs,
                bids.get(0).shape(),
                IntStream.range(0, needs.stages().size()).boxed().toList())
            .orElseThrow();
  }

  /**
   * Searches until it has a proof or the time is up. Empty if some subtask fits no machine.
   *
   * @param timeLeft is asked as the search goes on
   */
  public static Optional<Result> cheapest(
      Needs needs, List<Machine> machines, Supplier<Duration> timeLeft) {
    List<Needs.Stage> widestFirst =
        needs.stages().stream().sorted(comparingInt(it -> -it.subtasks())).toList();
    List<Bid> bids = new ArrayList<>();
    for (Machine machine : worthALook(machines)) {
      IntStream.rangeClosed(1, MOST_SLOTS_EACH)
          .mapToObj(slots -> new Shape(machine, slots))
          .takeWhile(shape -> widestFirst.stream().allMatch(it -> shape.holds(List.of(it))))
          .forEach(shape -> bids.add(new Bid(shape, shape.fewestTaskManagers(widestFirst))));
    }
    bids.sort(comparingDouble(Bid::price).thenComparingInt(Bid::fewest));
    return bids.isEmpty()
        ? Optional.empty()
        : Optional.of(new Procurement(needs, bids, timeLeft).search());
  }

  private static List<Machine> worthALook(List<Machine> machines) {
    List<Machine> kept = new ArrayList<>();
    for (Machine machine : machines) {
      if (kept.stream().noneMatch(it -> it.isAsGoodAs(machine))) {
        kept.removeIf(machine::isAsGoodAs);
        kept.add(machine);
      }
    }
    return kept;
  }

  private Result search() {
    List<String> asNow = needs.stages().stream().map(Needs.Stage::group).toList();
    bids.stream()
        .takeWhile(it -> it.price() <= best.price())
        .forEach(bid -> Placement.of(needs, bid.shape(), asNow).ifPresent(this::consider));
    for (Start start : quickGroupings()) {
      if (best.couldLoseTo(start.placement().price())) {
        consider(Swaps.improve(needs, start.shape(), start.placement(), this::hasTime));
      }
    }
    List<Bid> open = new ArrayList<>();
    for (Bid bid : bids) {
      if (best.couldLoseTo(bid.price()) && !solve(bid)) {
        open.add(bid);
      }
    }
    open.removeIf(it -> !best.couldLoseTo(it.price()));
    double lowest = open.stream().mapToDouble(Bid::price).reduce(best.price(), Math::min);
    return new Result(best, lowest, open.isEmpty());
  }

  /** The best first. Even with no time, the most promising shape gets them. */
  private List<Start> quickGroupings() {
    List<Start> starts = new ArrayList<>();
    for (Bid bid : bids) {
      if (best.couldLoseTo(bid.price()) && (starts.isEmpty() || hasTime())) {
        for (Filling filling : Filling.values()) {
          Optional<Placement> placement =
              Placement.of(needs, bid.shape(), filling.groups(needs, bid.shape()));
          placement.ifPresent(it -> starts.add(new Start(bid.shape(), it)));
          placement.ifPresent(this::consider);
        }
      }
    }
    starts.sort(
        comparing(
            Start::placement,
            comparingDouble(Placement::price).thenComparingDouble(Placement::crossing)));
    return starts;
  }

  /** Returns whether the shape is proven to have nothing better. */
  private boolean solve(Bid bid) {
    if (needs.stages().size() > MOST_STAGES_TO_SOLVE || !hasTime()) {
      return false;
    }
    int most = (int) (Shape.WHOLE * best.price() / bid.shape().machine().price());
    Regrouping.Outcome outcome =
        new Regrouping(needs, bid.shape(), bid.fewest(), most).solve(timeLeft.get());
    // Within its tolerance, the solver may overfill a slot.
    Optional<Placement> placement =
        outcome.groups().flatMap(it -> Placement.of(needs, bid.shape(), it));
    placement.ifPresent(this::consider);
    return outcome.proven() && placement.isPresent() == outcome.groups().isPresent() && hasTime();
  }

  /** Of equals, the one that spares a change of code is kept. */
  private void consider(Placement placement) {
    boolean spares = placement.keepsGroups(needs) && !best.keepsGroups(needs);
    if (placement.beats(best) || (spares && !best.beats(placement))) {
      best = placement;
    }
  }

  private boolean hasTime() {
    return timeLeft.get().compareTo(Duration.ZERO) > 0;
  }
}
