package io.millrace.agent.dqn;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Random;

/**
 * A multilayer perceptron with ReLU between its layers, from an observation to the value of each
 * action. Weights lie in one array: by layer, then by unit, each unit's bias after its inputs'.
 */
public final class Network {
  final double[] weights;
  private final int[] layers;

  private Network(int[] layers) {
    this.layers = layers.clone();
    int count = 0;
    for (int layer = 1; layer < layers.length; layer++) {
      count += layers[layer] * (layers[layer - 1] + 1);
    }
    this.weights = new double[count];
  }

  /**
   * He's initialisation, but with a last layer so small that all actions start out nearly equal.
   */
  public static Network random(long seed, int... layers) {
    Network network = new Network(layers);
    Random random = new Random(seed);
    int at = 0;
    for (int layer = 1; layer < layers.length; layer++) {
      double deviation =
          Math.sqrt(2.0 / layers[layer - 1]) * (layer == layers.length - 1 ? 0.1 : 1);
      for (int unit = 0; unit < layers[layer]; unit++, at++) {
        for (int input = 0; input < layers[layer - 1]; input++) {
          network.weights[at++] = deviation * random.nextGaussian();
        }
      }
    }
    return network;
  }

  /** Reads what {@link #write} wrote of a network with layers of these sizes. */
  public static Network read(DataInput in, int... layers) throws IOException {
    Network network = new Network(layers);
    if (in.readInt() != network.weights.length) {
      throw new IOException("The network has another number of weights than its design.");
    }
    for (int i = 0; i < network.weights.length; i++) {
      network.weights[i] = in.readDouble();
      if (!Double.isFinite(network.weights[i])) {
        throw new IOException("A weight of the network is not a number.");
      }
    }
    return network;
  }

  public void write(DataOutput out) throws IOException {
    out.writeInt(weights.length);
    for (double weight : weights) {
      out.writeDouble(weight);
    }
  }

  /** The action with the highest value. */
  public int best(double[] observation) {
    double[] values = values(observation);
    int best = 0;
    for (int action = 1; action < values.length; action++) {
      best = values[action] > values[best] ? action : best;
    }
    return best;
  }

  double[] values(double[] observation) {
    return activations(observation)[layers.length - 1];
  }

  Network copy() {
    Network copy = new Network(layers);
    System.arraycopy(weights, 0, copy.weights, 0, weights.length);
    return copy;
  }

  /**
   * Adds to a sum the gradient of the Huber loss between an action's value and a target: half the
   * squared error up to an error of 1, and linear beyond.
   */
  void addGradient(double[] observation, int action, double target, double[] sum) {
    double[][] activations = activations(observation);
    int last = layers.length - 1;
    double[] errors = new double[layers[last]];
    errors[action] = Math.max(-1, Math.min(1, activations[last][action] - target));
    int end = weights.length;
    for (int layer = last; layer > 0; layer--) {
      double[] inputs = activations[layer - 1];
      double[] inputErrors = new double[inputs.length];
      end -= errors.length * (inputs.length + 1);
      for (int unit = 0; unit < errors.length; unit++) {
        double error = errors[unit];
        if (error != 0 && (layer == last || activations[layer][unit] > 0)) {
          int at = end + unit * (inputs.length + 1);
          for (int input = 0; input < inputs.length; input++) {
            sum[at + input] += error * inputs[input];
            inputErrors[input] += error * weights[at + input];
          }
          sum[at + inputs.length] += error;
        }
      }
      errors = inputErrors;
    }
  }

  private double[][] activations(double[] observation) {
    double[][] activations = new double[layers.length][];
    activations[0] = observation;
    int at = 0;
    for (int layer = 1; layer < layers.length; layer++) {
      double[] inputs = activations[layer - 1];
      double[] outputs = new double[layers[layer]];
      for (int unit = 0; unit < outputs.length; unit++, at += inputs.length + 1) {
        double sum = weights[at + inputs.length];
        for (int input = 0; input < inputs.length; input++) {
          sum += weights[at + input] * inputs[input];
        }
        outputs[unit] = sum > 0 || layer == layers.length - 1 ? sum : 0;
      }
      activations[layer] = outputs;
    }
    return activations;
  }
}
