package io.millrace.predict.learn;

import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import libsvm.svm;
import libsvm.svm_model;
import libsvm.svm_node;
import libsvm.svm_parameter;
import libsvm.svm_problem;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Support vector regression by LIBSVM, with C = 1 and γ = 1 ÷ features. The solver takes the longer
 * the larger a kernel's values are, so the two unbounded kernels are scaled down: the linear by the
 * number of features, the polynomial by the longest point.
 */
record SupportVectors(Tube tube, Kernel kernel) implements Regression {
  static {
    svm.svm_set_print_string_function(progress -> {});
  }

  /** How the width of the tube, within which errors cost nothing, is set. */
  enum Tube {
    /** It is 0.1 deviations of the target. */
    EPSILON(svm_parameter.EPSILON_SVR),
    /** At most half of the points lie outside it. */
    NU(svm_parameter.NU_SVR);

    private final int code;

    Tube(int code) {
      this.code = code;
    }
  }

  enum Kernel {
    LINEAR(svm_parameter.LINEAR, 0),
    /** Cubic, with all lower terms. */
    POLYNOMIAL(svm_parameter.POLY, 1),
    RBF(svm_parameter.RBF, 0),
    /** With a negative offset, for which it is closest to positive definite. */
    SIGMOID(svm_parameter.SIGMOID, -1);

    private final int code;
    private final double offset;

    Kernel(int code, double offset) {
      this.code = code;
      this.offset = offset;
    }
  }

  @Override
  public ToDoubleFunction<double[]> fit(double[][] x, double[] y) {
    svm_problem problem = new svm_problem();
    problem.l = y.length;
    problem.x = Arrays.stream(x).map(SupportVectors::nodes).toArray(svm_node[][]::new);
    problem.y = y;
    svm_parameter settings = new svm_parameter();
    settings.svm_type = tube.code;
    settings.kernel_type = kernel.code;
    settings.coef0 = kernel.offset;
    settings.degree = 3;
    settings.gamma = 1 / (kernel == Kernel.POLYNOMIAL ? longestSquare(x) : x[0].length);
    settings.C = kernel == Kernel.LINEAR ? settings.gamma : 1;
    settings.p = 0.1;
    settings.nu = 0.5;
    settings.eps = 0.01;
    settings.shrinking = 1;
    settings.cache_size = 32;
    svm_model model = svm.svm_train(problem, settings);
    return point -> svm.svm_predict(model, nodes(point));
  }

  private static double longestSquare(double[][] x) {
    return Arrays.stream(x).mapToDouble(StatUtils::sumSq).reduce(1, Math::max);
  }

  private static svm_node[] nodes(double[] point) {
    svm_node[] nodes = new svm_node[point.length];
    for (int f = 0; f < point.length; f++) {
      nodes[f] = new svm_node();
      nodes[f].index = f + 1;
      nodes[f].value = point[f];
    }
    return nodes;
  }
}
