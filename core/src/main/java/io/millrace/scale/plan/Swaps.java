package io.millrace.scale.plan;

import static java.util.Comparator.comparingDouble;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** Improves a placement by bringing the ends of parted edges together, heaviest edge first. */
final class Swaps {
  private final Needs needs;
  private final Shape shape;
  private Placement best;

  private Swaps(Needs needs, Shape shape, Placement start) {
    this.needs = needs;
    this.shape = shape;
    best = start;
  }

  /** Goes on until no single move or swap brings anything, or the time is up. */
  static Placement improve(Needs needs, Shape shape, Placement start, BooleanSupplier hasTime) {
    Swaps swaps = new Swaps(needs, shape, start);
    List<Needs.Link> links =
        needs.links().stream().sorted(comparingDouble(it -> -it.bytesPerSecond())).toList();
    boolean improved = true;
    while (improved) {
      improved = false;
      for (Needs.Link link : links) {
        improved |=
            hasTime.getAsBoolean()
                && (swaps.bring(link.from(), link.to()) || swaps.bring(link.to(), link.from()));
      }
    }
    return swaps.best;
  }

  /** Moves a stage into another's group: alone, or in exchange for a third. */
  private boolean bring(int stage, int other) {
    int from = best.groups().get(stage);
    int to = best.groups().get(other);
    for (int leaving = 0; from != to && leaving < needs.stages().size(); leaving++) {
      if (best.groups().get(leaving) == to) {
        List<Integer> groups = new ArrayList<>(best.groups());
        groups.set(stage, to);
        groups.set(leaving, leaving == other ? to : from);
        Optional<Placement> better =
            Placement.of(needs, shape, groups).filter(it -> it.beats(best));
        if (better.isPresent()) {
          best = better.get();
          return true;
        }
      }
    }
    return false;
  }
}
