package io.millrace.workload.stage;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.workload.stage.CountStage.Counted;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.connector.file.sink.FileSink;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.functions.sink.filesystem.bucketassigners.BasePathBucketAssigner;
import org.apache.flink.streaming.api.functions.sink.filesystem.rollingpolicies.OnCheckpointRollingPolicy;

/** Lines of {@code sequence,key,count}, in files that each checkpoint commits. */
public final class CountFiles {
  private CountFiles() {}

  public static Sink<Counted> in(String folder) {
    return FileSink.forRowFormat(new Path(folder), CountFiles::write)
        .withBucketAssigner(new BasePathBucketAssigner<>())
        .withRollingPolicy(OnCheckpointRollingPolicy.build())
        .build();
  }

  private static void write(Counted row, OutputStream file) throws IOException {
    String line = row.event().sequence() + "," + row.event().key() + "," + row.count() + "\n";
    file.write(line.getBytes(UTF_8));
  }
}
