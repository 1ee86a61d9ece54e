package io.millrace.bench.autopilot.jobs;

import static io.millrace.workload.stage.Work.computing;
import static io.millrace.workload.stage.Work.waiting;

import io.millrace.workload.load.Event;
import io.millrace.workload.load.Keys;
import io.millrace.workload.load.Load;
import io.millrace.workload.load.Rate;
import io.millrace.workload.stage.Work;
import io.millrace.workload.stage.WorkStage;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.StateBackendOptions;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;

/**
 * A job whose load steps up fourfold. Each starts on two slots, with its heaviest stage about 70%
 * busy, and that stage then needs between five and six subtasks just to keep up.
 */
public enum SteppedJob {
  /** Three stages in a row that wait. */
  CHAIN(400) {
    @Override
    DataStream<Long> dueTimes(StreamExecutionEnvironment job, Load load) {
      DataStream<Event> events = load.addTo(job, "events");
      DataStream<Event> checked = stage(events, "check", waiting(micros(800)), 1);
      DataStream<Event> found = stage(checked, "lookup", waiting(micros(3500)), 2);
      return stage(found, "store", waiting(micros(1500)), 1).map(Event::dueMillis);
    }
  },

  /** Each record goes down a branch that waits and one that computes, which are joined again. */
  JOIN(300) {
    @Override
    DataStream<Long> dueTimes(StreamExecutionEnvironment job, Load load) {
      DataStream<Event> events = load.addTo(job, "events");
      return stage(events, "profile", waiting(micros(4500)), 2)
          .connect(stage(events, "score", computing(micros(500)), 1))
          .keyBy(Event::sequence, Event::sequence)
          .flatMap(new PairJoin(waiting(micros(1000))))
          .name("join")
          .map(Event::dueMillis);
    }
  },

  /** A keyed stage that waits, and keeps half a kilobyte for each of 100,000 keys in RocksDB. */
  ROCKSDB(500) {
    @Override
    DataStream<Long> dueTimes(StreamExecutionEnvironment job, Load load) {
      job.configure(new Configuration().set(StateBackendOptions.STATE_BACKEND, "rocksdb"));
      return load.withKeys(new Keys.Uniform(100_000))
          .addTo(job, "events")
          .keyBy(Event::key)
          .map(new ProfileUpdate(waiting(micros(2700))))
          .name("update")
          .setParallelism(2)
          .map(Event::dueMillis)
          .setParallelism(2);
    }
  },

  /** A function that waits, chained to the source, then a running count and one that computes. */
  SQL(400) {
    @Override
    DataStream<Long> dueTimes(StreamExecutionEnvironment job, Load load) {
      StreamTableEnvironment tables = StreamTableEnvironment.create(job);
      tables.createTemporaryView("events", load.addTo(job, "events").setParallelism(2));
      tables.createTemporaryFunction("account_of", new WorkFunction(waiting(micros(3500))));
      tables.createTemporaryFunction("risk_of", new WorkFunction(computing(micros(300))));
      String query =
          """
          SELECT dueMillis, risk_of(COUNT(*) OVER (
            PARTITION BY account ORDER BY seen ROWS BETWEEN 9 PRECEDING AND CURRENT ROW))
          FROM (SELECT dueMillis, account_of(`key`) AS account, PROCTIME() AS seen FROM events)
          """;
      return tables.toDataStream(tables.sqlQuery(query)).map(row -> row.<Long>getFieldAs(0));
    }
  };

  private final double baseRate;

  SteppedJob(double baseRate) {
    this.baseRate = baseRate;
  }

  /** Adds the stages, and returns the due time of each record that has passed them all. */
  abstract DataStream<Long> dueTimes(StreamExecutionEnvironment job, Load load);

  public Rate step(Duration at) {
    return new Rate.Step(baseRate, 4 * baseRate, at);
  }

  /** Eight seconds of more than the job's first parallelism can take, and then a lull. */
  public Rate surge() {
    return Rate.parse(
        "schedule:0s=%1$s,6s=%1$s,7s=%2$s,14s=%2$s,15s=%3$s"
            .formatted(baseRate, 2.5 * baseRate, 0.6 * baseRate));
  }

  /** The job, ending in a {@link DelaySink}. */
  public JobGraph graph(Configuration settings, Rate rate) {
    StreamExecutionEnvironment job = new StreamExecutionEnvironment(settings).setParallelism(1);
    DataStream<Long> done = dueTimes(job, Load.of(rate).withPartitions(24));
    done.sinkTo(new DelaySink()).name("measure").setParallelism(done.getParallelism());
    StreamGraph graph = job.getStreamGraph();
    graph.setJobName(toString());
    return graph.getJobGraph();
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  private static DataStream<Event> stage(
      DataStream<Event> input, String name, Work work, int parallelism) {
    return input.rebalance().map(new WorkStage<>(work)).name(name).setParallelism(parallelism);
  }

  private static Duration micros(long micros) {
    return Duration.of(micros, ChronoUnit.MICROS);
  }
}
