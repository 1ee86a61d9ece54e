package io.millrace.predict;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * The weights of a formula's terms, learned from measurements as they arrive.
 *
 * <pre>minimise Σ (measured − w·x)² ÷ (measured × expected) + Σ pull × (w − prior)²,   w ≥ 0</pre>
 *
 * The error is relative, so a stall counts no more than one sample. No weight is negative, so the
 * formula keeps its shape. A weight that the data says little about stays at its prior.
 *
 * @param moments the weighted sums of xᵢxⱼ, row by row, and then those of xᵢ × measured
 */
public record Fit(
    List<Prior> priors,
    List<Double> weights,
    List<Double> moments,
    double samples,
    Trigger trigger,
    Miss miss) {
  private static final double MEMORY = 1 - 1.0 / 2000;
  private static final double KEPT_AFTER_DRIFT = 0.01;
  private static final int SWEEPS = 200;

  private static final double USUAL_EXCESS = 0.1;

  /** How far from a measurement its expected value may be taken to lie, as a factor. */
  private static final double FARTHEST = 3;

  /**
   * What theory says of a weight.
   *
   * @param pull how many samples that counts for, were the term the whole formula
   */
  public record Prior(double weight, double pull) {
    /** A term that theory does not have, and that must earn its share. */
    static final Prior NONE = new Prior(0, 0.1);

    static final Prior UNKNOWN = new Prior(0, 0);

    static Prior firm(double weight) {
      return new Prior(weight, 1);
    }

    static Prior loose(double weight) {
      return new Prior(weight, 0.02);
    }
  }

  static Fit from(Prior... priors) {
    List<Double> weights = Arrays.stream(priors).map(Prior::weight).toList();
    List<Double> none = Collections.nCopies(priors.length * (priors.length + 1), 0.0);
    return new Fit(List.of(priors), weights, none, 0, Trigger.CALM, Miss.UNMEASURED);
  }

  boolean learned() {
    return samples > 0;
  }

  double weight(int term) {
    return weights.get(term);
  }

  double at(double[] terms) {
    double sum = 0;
    for (int i = 0; i < terms.length; i++) {
      sum += weight(i) * terms[i];
    }
    return sum;
  }

  /**
   * Learns from a measurement, unless it or a term is unknown.
   *
   * @param foreseen what a model that had not seen these conditions predicted; NaN for nothing
   */
  Fit after(double[] terms, double measured, double foreseen) {
    return after(terms, measured, foreseen, 1);
  }

  /**
   * The same for a mean of times so short that one pause of the process can double it. The further
   * it lies above what was expected, the less it counts.
   */
  Fit afterPausable(double[] terms, double measured, double foreseen) {
    double excess = learned() ? Math.log(measured / at(terms)) : 0;
    return after(terms, measured, foreseen, 1 / Math.max(1, excess / USUAL_EXCESS));
  }

  private Fit after(double[] terms, double measured, double foreseen, double trust) {
    if (!(measured > 0) || !Double.isFinite(Arrays.stream(terms).sum())) {
      return this;
    }
    Trigger watched = trigger.after(Math.log(measured / at(terms)));
    double kept = watched.fires() ? KEPT_AFTER_DRIFT : MEMORY;
    double expected =
        learned()
            ? Math.max(measured / FARTHEST, Math.min(at(terms), measured * FARTHEST))
            : measured;
    int n = terms.length;
    double[] sums = new double[moments.size()];
    for (int k = 0; k < sums.length; k++) {
      double other = k < n * n ? terms[k / n] : measured;
      sums[k] = kept * moments.get(k) + trust * terms[k % n] * other / (measured * expected);
    }
    double count = kept * samples + 1;
    return new Fit(
        priors,
        list(solve(sums, count)),
        list(sums),
        count,
        watched,
        miss.after(foreseen, measured));
  }

  /** Coordinate descent, from the weights as they were. */
  private double[] solve(double[] sums, double count) {
    int n = weights.size();
    double[] solved = weights.stream().mapToDouble(Double::doubleValue).toArray();
    for (int step = 0; step < SWEEPS * n; step++) {
      int i = step % n;
      double own = sums[i * n + i];
      double prior = priors.get(i).weight();
      double pull = priors.get(i).pull() * (prior > 0 ? 1 / (prior * prior) : own / count);
      double rest = sums[n * n + i] + pull * prior;
      for (int j = 0; j < n; j++) {
        rest -= j == i ? 0 : sums[i * n + j] * solved[j];
      }
      solved[i] = own + pull > 0 ? Math.max(0, rest / (own + pull)) : prior;
    }
    return solved;
  }

  private static List<Double> list(double[] values) {
    return Arrays.stream(values).boxed().toList();
  }
}
