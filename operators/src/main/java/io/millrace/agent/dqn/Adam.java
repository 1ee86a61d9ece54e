package io.millrace.agent.dqn;

/** Kingma and Ba's optimiser: steps of the mean gradient over the root of its mean square. */
final class Adam {
  static final double RATE = 0.001;

  private static final double MEAN_MEMORY = 0.9;
  private static final double SQUARE_MEMORY = 0.999;
  private static final double EPSILON = 1e-8;

  /** The mean of a dead unit would otherwise decay into subnormal numbers, which are slow. */
  private static final double TINY = 1e-30;

  private final double[] means;
  private final double[] squares;
  private double meanBias = 1;
  private double squareBias = 1;

  Adam(int weights) {
    means = new double[weights];
    squares = new double[weights];
  }

  void descend(double[] weights, double[] gradient) {
    meanBias = meanBias * MEAN_MEMORY + TINY;
    squareBias = squareBias * SQUARE_MEMORY + TINY;
    for (int i = 0; i < weights.length; i++) {
      double slope = gradient[i] + TINY;
      means[i] += (1 - MEAN_MEMORY) * (slope - means[i]);
      squares[i] += (1 - SQUARE_MEMORY) * (slope * slope - squares[i]);
      weights[i] -=
          RATE * means[i] / (1 - meanBias) / (Math.sqrt(squares[i] / (1 - squareBias)) + EPSILON);
    }
  }
}
