package io.millrace.split.cost;

import java.util.Arrays;

/**
 * Greedy scheduling, as in online shuffle grouping (Rivetti and others, 2016): each record goes to
 * the lane that has been given the least work. No lane is ever more than one record ahead of
 * another, and a lane with a long record gets nothing until the others have had as much.
 */
final class Ledger {
  /** The work of each lane, beyond that of the lane which had the least. */
  private final double[] ahead;

  private int last;

  Ledger(int lanes) {
    ahead = new double[lanes];
  }

  /** The lane for the next record. Lanes with equal work take turns. */
  int assign(double cost) {
    if (!(cost >= 0 && Double.isFinite(cost))) {
      throw new IllegalArgumentException(
          "The cost function of Splits.byCost returned "
              + cost
              + ". A cost must be finite and at least zero.");
    }
    int best = (last + 1) % ahead.length;
    for (int step = 2; step <= ahead.length; step++) {
      int lane = (last + step) % ahead.length;
      best = ahead[lane] < ahead[best] ? lane : best;
    }
    double least = ahead[best];
    Arrays.setAll(ahead, lane -> ahead[lane] - least);
    ahead[best] = cost;
    last = best;
    return best;
  }
}
