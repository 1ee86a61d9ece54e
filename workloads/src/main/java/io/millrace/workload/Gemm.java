package io.millrace.workload;

import static org.apache.flink.util.Preconditions.checkArgument;

import io.millrace.probe.Traced;
import io.millrace.workload.text.Factor;
import io.millrace.workload.text.Product;
import io.millrace.workload.text.Result;
import io.millrace.workload.text.Sentence;
import io.millrace.workload.text.Text;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Makes two matrices of each sentence and multiplies them: work that computes. */
@Command(name = "gemm", description = "Multiplies two matrices for each sentence.")
final class Gemm implements Workload {
  @Mixin private TextOptions options = new TextOptions();

  @Option(names = "--size", description = "The rows and columns of a matrix.")
  private int size = 128;

  @Override
  public void define(StreamExecutionEnvironment job) {
    checkArgument(size >= 1 && size <= 4096, "A matrix has from 1 to 4096 rows.");
    Topology topology = new Topology(job, options, 100, Text.Limit.ofWords(20));
    DataStream<Traced<Sentence>> sentences = topology.sentences("sentences", 0);
    DataStream<Traced<Factor>> factors =
        factor(topology, "matrix-a", sentences, true, size)
            .union(factor(topology, "matrix-b", sentences, false, size));
    DataStream<Traced<Result>> sums =
        topology.stage(
            "gemm",
            factors.keyBy(it -> it.value().sequence(), Types.LONG),
            Result.class,
            new Product(size));
    topology.store(sums.rebalance(), "gemm", "sentence INTEGER", "sum INTEGER");
  }

  private static DataStream<Traced<Factor>> factor(
      Topology topology, String name, DataStream<Traced<Sentence>> input, boolean left, int size) {
    return topology.stage(
        name, input, Factor.class, (sentence, out) -> out.collect(Factor.of(sentence, left, size)));
  }
}
