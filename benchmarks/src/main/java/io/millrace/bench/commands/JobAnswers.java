package io.millrace.bench.commands;

import static io.millrace.bench.commands.VertexAnswers.array;
import static io.millrace.bench.commands.VertexAnswers.tasks;
import static java.util.stream.Collectors.joining;

import io.millrace.job.Checkpoints;
import io.millrace.job.OperatorId;
import io.millrace.job.Snapshot;
import java.util.Locale;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** What Flink 2.2's REST API says of one job, between two refreshes of its metrics. */
record JobAnswers(String name, Snapshot job) {
  private static final int CHECKPOINTS_REMEMBERED = 10;

  static final String CHECKPOINT_CONFIG =
      """
      {"mode":"exactly_once","interval":%d,"timeout":600000,"min_pause":0,"max_concurrent":1,\
      "externalization":{"enabled":false,"delete_on_cancellation":true},\
      "state_backend":"EmbeddedRocksDBStateBackend","unaligned_checkpoints":false}\
      """
          .formatted(SyntheticJob.CHECKPOINT_EVERY.toMillis());

  VertexAnswers vertex(String id) {
    return new VertexAnswers(job, job.graph().operator(new OperatorId(id)));
  }

  /** Its entry in the list of jobs. */
  String listed() {
    int subtasks = job.operators().values().stream().mapToInt(it -> it.subtasks().size()).sum();
    return """
    {%s,"last-modification":%d,"tasks":%s,"pending-operators":0}\
    """
        .formatted(identity(), start(), tasks(subtasks).toLowerCase(Locale.ROOT));
  }

  String details() {
    return """
    {%s,"isStoppable":false,"job-type":"STREAMING","maxParallelism":-1,"now":%d,\
    "timestamps":{"INITIALIZING":%d,"CREATED":%3$d,"RUNNING":%3$d,"FAILING":0,"FAILED":0,\
    "CANCELLING":0,"CANCELED":0,"FINISHED":0,"RESTARTING":0,"SUSPENDED":0,"RECONCILING":0},\
    "vertices":%s,"status-counts":%s,"plan":{"jid":"%s","name":"%s","type":"STREAMING",\
    "nodes":%s},"pending-operators":0}\
    """
        .formatted(
            identity(),
            job.at().toEpochMilli(),
            start(),
            array(vertices().map(VertexAnswers::summary)),
            tasks(job.operators().size()),
            job.deployment().id(),
            name,
            array(vertices().map(VertexAnswers::node)));
  }

  String requirements() {
    return job.operators().entrySet().stream()
        .map(
            it ->
                "\"%s\":{\"parallelism\":{\"lowerBound\":1,\"upperBound\":%d}}"
                    .formatted(it.getKey(), it.getValue().requested()))
        .collect(joining(",", "{", "}"));
  }

  String checkpoints() {
    String spread =
        """
        {"min":612,"max":734003211,"avg":366001,"p50":366001.0,"p90":660602.0,"p95":697303.0,\
        "p99":726663.0,"p999":733269.0}\
        """;
    return """
    {"counts":{"restored":0,"total":1440,"in_progress":0,"completed":1440,"failed":0},\
    "summary":{"checkpointed_size":%s,"state_size":%1$s,"end_to_end_duration":%1$s,\
    "alignment_buffered":%1$s,"processed_data":%1$s,"persisted_data":%1$s},\
    "latest":{"completed":%s,"savepoint":null,"failed":null,"restored":null},"history":%s}\
    """
        .formatted(
            spread,
            checkpoint(0),
            array(LongStream.range(0, CHECKPOINTS_REMEMBERED).mapToObj(this::checkpoint)));
  }

  private String checkpoint(long age) {
    Checkpoints.Completed latest = job.checkpoints().latest().orElseThrow();
    long every = job.checkpoints().interval().toMillis();
    long at = latest.at().toEpochMilli() - age * every;
    return """
    {"className":"completed","id":%d,"status":"COMPLETED","is_savepoint":false,\
    "savepointFormat":null,"trigger_timestamp":%d,"latest_ack_timestamp":%2$d,\
    "checkpointed_size":%d,"state_size":%3$d,"end_to_end_duration":%d,"alignment_buffered":0,\
    "processed_data":48213,"persisted_data":0,"num_subtasks":82,"num_acknowledged_subtasks":82,\
    "checkpoint_type":"CHECKPOINT","tasks":{},"external_path":"s3://state/%s/chk-%1$d",\
    "discarded":false}\
    """
        .formatted(at / every, at, latest.bytes(), latest.took().toMillis(), job.deployment().id());
  }

  private String identity() {
    return """
    "jid":"%s","name":"%s","state":"RUNNING","start-time":%d,"end-time":-1,"duration":%d\
    """
        .formatted(job.deployment().id(), name, start(), job.at().toEpochMilli() - start());
  }

  private Stream<VertexAnswers> vertices() {
    return job.graph().operators().stream().map(it -> new VertexAnswers(job, it));
  }

  private long start() {
    return job.deployment().runningSince().toEpochMilli();
  }
}
