package io.millrace.split;

import io.millrace.split.merge.NeverIdle;
import io.millrace.split.route.Splitter;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.flink.api.common.operators.SlotSharingGroup;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.transformations.PartitionTransformation;
import org.apache.flink.streaming.api.transformations.UnionTransformation;

/** Several operators that the author of a job sees, and sets up, as the last of them. */
class Stages<R> extends SingleOutputStreamOperator<R> {
  private final Map<String, SingleOutputStreamOperator<?>> hidden;
  private final List<SingleOutputStreamOperator<?>> workers;

  /**
   * Stands for the last operator and those before it.
   *
   * @param hidden the operators before the last, by what is added to its uid and name for theirs
   * @param workers the operators that take the parallelism
   */
  Stages(
      SingleOutputStreamOperator<R> last,
      Map<String, SingleOutputStreamOperator<?>> hidden,
      List<SingleOutputStreamOperator<?>> workers) {
    super(last.getExecutionEnvironment(), last.getTransformation());
    this.hidden = hidden;
    this.workers = workers;
  }

  /** Adds a splitter that chains to its input, unless the input ends in a shuffle or a union. */
  static <T, O> SingleOutputStreamOperator<O> split(
      DataStream<T> stream, String name, TypeInformation<O> type, Splitter<T, O> splitter) {
    SingleOutputStreamOperator<O> split = stream.transform(name, type, splitter);
    Transformation<T> input = stream.getTransformation();
    if (!(input instanceof PartitionTransformation<?> || input instanceof UnionTransformation<?>)) {
      matchParallelism(split, stream);
    }
    return split;
  }

  /** Adds the operator that stands between the workers of windows and their merger. */
  static <T> SingleOutputStreamOperator<T> send(SingleOutputStreamOperator<T> workers) {
    return workers.transform("Send", workers.getType(), new NeverIdle<>());
  }

  /**
   * Has barriers wait their turn on the way into a merger of windows. An unaligned checkpoint would
   * keep a worker's watermark in flight; after a rescale that worker may have taken over keys that
   * are further behind, and their results would be dropped as late.
   */
  static <R> SingleOutputStreamOperator<R> aligned(SingleOutputStreamOperator<R> merger) {
    Transformation<?> shuffle = merger.getTransformation().getInputs().get(0);
    ((PartitionTransformation<?>) shuffle).getPartitioner().disableUnalignedCheckpoints();
    return merger;
  }

  static void matchParallelism(DataStream<?> follower, DataStream<?> leader) {
    Transformation<?> model = leader.getTransformation();
    follower
        .getTransformation()
        .setParallelism(model.getParallelism(), model.isParallelismConfigured());
    if (model.getMaxParallelism() > 0) {
      follower.getTransformation().setMaxParallelism(model.getMaxParallelism());
    }
  }

  @Override
  public SingleOutputStreamOperator<R> uid(String uid) {
    hidden.forEach((role, operator) -> operator.uid(uid + "-" + role));
    return super.uid(uid);
  }

  @Override
  public SingleOutputStreamOperator<R> name(String name) {
    hidden.forEach((role, operator) -> operator.name(name + " (" + role + ")"));
    return super.name(name);
  }

  @Override
  public SingleOutputStreamOperator<R> setBufferTimeout(long millis) {
    hidden.values().forEach(operator -> operator.setBufferTimeout(millis));
    return super.setBufferTimeout(millis);
  }

  @Override
  public SingleOutputStreamOperator<R> setParallelism(int parallelism) {
    return forWorkers(worker -> worker.setParallelism(parallelism));
  }

  @Override
  public SingleOutputStreamOperator<R> setMaxParallelism(int most) {
    return forWorkers(worker -> worker.setMaxParallelism(most));
  }

  @Override
  public SingleOutputStreamOperator<R> slotSharingGroup(String group) {
    return forWorkers(worker -> worker.slotSharingGroup(group));
  }

  @Override
  public SingleOutputStreamOperator<R> slotSharingGroup(SlotSharingGroup group) {
    return forWorkers(worker -> worker.slotSharingGroup(group));
  }

  private Stages<R> forWorkers(Consumer<SingleOutputStreamOperator<?>> setting) {
    workers.forEach(setting);
    return this;
  }
}
