package io.millrace.workload.load;

import static org.apache.flink.util.Preconditions.checkArgument;

import java.io.Serializable;
import java.util.Arrays;
import java.util.function.DoubleToIntFunction;

/** How records are spread over the keys 0 to {@code count() - 1}. */
public sealed interface Keys extends Serializable {
  int count();

  /** The inverse of the distribution function: from a number in [0, 1) to a key. */
  DoubleToIntFunction quantiles();

  /** Every key is as frequent as any other. */
  record Uniform(int count) implements Keys {
    public Uniform {
      checkArgument(count >= 1, "There must be at least one key.");
    }

    @Override
    public DoubleToIntFunction quantiles() {
      return share -> (int) (share * count);
    }
  }

  /** Key k is as frequent as 1 / (k + 1)<sup>exponent</sup>. Each reader holds 8 bytes a key. */
  record Zipf(int count, double exponent) implements Keys {
    public Zipf {
      checkArgument(count >= 1 && count <= 10_000_000, "Zipf skew takes 1 to 10 million keys.");
      checkArgument(exponent >= 0 && exponent <= 10, "A Zipf exponent must be from 0 to 10.");
    }

    @Override
    public DoubleToIntFunction quantiles() {
      double[] upTo = new double[count];
      Arrays.setAll(upTo, k -> (k == 0 ? 0 : upTo[k - 1]) + StrictMath.pow(k + 1, -exponent));
      return share -> {
        int found = Arrays.binarySearch(upTo, share * upTo[count - 1]);
        return found >= 0 ? found : -found - 1;
      };
    }
  }

  /** Key 0 has the given share of the records, and the others split the rest evenly. */
  record Hot(int count, double topShare) implements Keys {
    public Hot {
      checkArgument(count >= 2, "A top key's share needs at least two keys.");
      checkArgument(topShare >= 0 && topShare <= 1, "A top key's share must be from 0 to 1.");
    }

    @Override
    public DoubleToIntFunction quantiles() {
      double othersPerShare = (count - 1) / (1 - topShare);
      return share ->
          share < topShare
              ? 0
              : Math.min(count - 1, 1 + (int) ((share - topShare) * othersPerShare));
    }
  }
}
