package io.millrace.scale.policy;

import java.util.Arrays;

/**
 * A Markov decision process that is learned from counts. A state is a job's headroom, in steps of
 * 10%, and an action is the headroom to rescale to. It learns how the load moves between steps, and
 * how often each headroom ends a period late; what slots and a rescale cost is known.
 */
final class HeadroomValues {
  static final double STEP = 1.1;

  private static final int LOWEST = -6;
  private static final int HIGHEST = 16;
  private static final int STATES = HIGHEST - LOWEST + 1;
  private static final int LONGEST_MOVE = 4;
  private static final int SWEEPS = 8;

  /** Before any experience: the load mostly stays, and only too little capacity is late. */
  private final double[] moves = {0.01, 0.02, 0.1, 1, 20, 1, 0.1, 0.02, 0.01};

  private final double[] visits = new double[STATES];
  private final double[] late = new double[STATES];
  private final double[] slots = new double[STATES];
  private final double[] staying = new double[STATES];
  private final double latePrice;
  private final double discount;

  HeadroomValues(double latePrice, double discount) {
    this.latePrice = latePrice;
    this.discount = discount;
    Arrays.fill(visits, 1);
    Arrays.setAll(late, state -> state + LOWEST < 0 ? 1 : 0);
    Arrays.setAll(slots, state -> Math.pow(STEP, state + LOWEST) - 1);
  }

  static int steps(double ratio) {
    return (int) Math.floor(Math.log(ratio) / Math.log(STEP));
  }

  /** A period began with a headroom, in which the load rose by some steps. */
  void learn(int headroom, int rise, boolean wasLate) {
    moves[Math.max(-LONGEST_MOVE, Math.min(LONGEST_MOVE, rise)) + LONGEST_MOVE]++;
    visits[state(headroom)]++;
    late[state(headroom)] += wasLate ? 1 : 0;
  }

  /** Value iteration, going on from the values of the last call. */
  void improve(double rescalePrice) {
    double all = Arrays.stream(moves).sum();
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
      double rescaling = staying[best()] + rescalePrice;
      for (int state = 0; state < STATES; state++) {
        double next = 0;
        for (int move = 0; move < moves.length; move++) {
          next +=
              moves[move]
                  * Math.min(rescaling, staying[state(state + LOWEST - move + LONGEST_MOVE)]);
        }
        staying[state] =
            slots[state] + latePrice * late[state] / visits[state] + discount * next / all;
      }
    }
  }

  /** The headroom to have, which is the present one unless another is worth a rescale. */
  int choose(int headroom, double rescalePrice) {
    boolean beyondHope = headroom < LOWEST / 2;
    return beyondHope || staying[best()] + rescalePrice < staying[state(headroom)]
        ? best() + LOWEST
        : headroom;
  }

  /** A rescale always leaves a step of headroom, to work off its own pause. */
  private int best() {
    int best = state(1);
    for (int state = best; state < STATES; state++) {
      best = staying[state] < staying[best] ? state : best;
    }
    return best;
  }

  private static int state(int headroom) {
    return Math.max(LOWEST, Math.min(HIGHEST, headroom)) - LOWEST;
  }
}
