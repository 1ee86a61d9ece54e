package io.millrace.workload.text;

import static java.util.Objects.requireNonNull;

import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichFlatMapFunction;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.util.Collector;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.jspecify.annotations.Nullable;

/**
 * Multiplies a sentence's two matrices as dense ones, and emits the sum of the product's cells. Its
 * input is keyed by the sentence, which makes a tumbling window of two.
 */
public final class Product extends RichFlatMapFunction<Factor, Result> {
  private final DMatrixRMaj left = new DMatrixRMaj(0, 0);
  private final DMatrixRMaj right = new DMatrixRMaj(0, 0);
  private final DMatrixRMaj product = new DMatrixRMaj(0, 0);
  private final int size;
  private transient @Nullable ValueState<Factor> waiting;

  public Product(int size) {
    this.size = size;
  }

  @Override
  public void open(OpenContext context) {
    waiting = getRuntimeContext().getState(new ValueStateDescriptor<>("factor", Factor.class));
    left.reshape(size, size);
    right.reshape(size, size);
  }

  @Override
  public void flatMap(Factor factor, Collector<Result> out) throws Exception {
    Factor other = requireNonNull(waiting).value();
    if (other == null) {
      waiting.update(factor);
      return;
    }
    waiting.clear();
    factor.writeTo(factor.left() ? left : right);
    other.writeTo(other.left() ? left : right);
    CommonOps_DDRM.mult(left, right, product);
    out.collect(Result.numbered(factor.sequence(), (long) CommonOps_DDRM.elementSum(product)));
  }
}
