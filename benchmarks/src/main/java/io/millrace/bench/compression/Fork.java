package io.millrace.bench.compression;

import static org.apache.flink.util.Preconditions.checkState;

import io.millrace.bench.prediction.FreshJvm;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.apache.flink.util.ExceptionUtils;
import org.apache.flink.util.FileUtils;

/** Runs a measurement in a JVM of its own, with a heap of a given size. */
final class Fork {
  /** The status with which the JVM ends when it runs out of memory. */
  private static final int OUT_OF_MEMORY = 3;

  interface Measurement<T> extends Callable<T>, Serializable {}

  private Fork() {}

  /** The measurement's result, or none if it ran out of memory. */
  @SuppressWarnings("unchecked") // The file holds what the measurement returned.
  static <T> Optional<T> run(int heapMegabytes, Measurement<T> measurement) throws Exception {
    Path folder = Files.createTempDirectory("millrace-compression");
    ProcessBuilder command = FreshJvm.of(Fork.class, folder.toString());
    // A full collection would otherwise leave nearly full regions uncompacted, and count them.
    command
        .command()
        .addAll(
            1,
            List.of(
                "-Xms" + heapMegabytes + "m",
                "-Xmx" + heapMegabytes + "m",
                "-XX:+AlwaysPreTouch",
                "-XX:+UseG1GC",
                "-XX:MarkSweepDeadRatio=0",
                "-XX:+ExitOnOutOfMemoryError",
                "-Djava.io.tmpdir=" + folder));
    Pieces.write(folder.resolve("measurement"), measurement);
    Process jvm = command.redirectOutput(ProcessBuilder.Redirect.DISCARD).start();
    try {
      checkState(jvm.waitFor(10, TimeUnit.MINUTES), "A measurement did not end in 10 minutes.");
      if (jvm.exitValue() == OUT_OF_MEMORY) {
        return Optional.empty();
      }
      checkState(jvm.exitValue() == 0, "A measurement failed; its error is above.");
      return Optional.of((T) Pieces.read(folder.resolve("result")));
    } finally {
      jvm.destroyForcibly().waitFor();
      FileUtils.deleteDirectory(folder.toFile());
    }
  }

  public static void main(String[] args) {
    int status = 1;
    try {
      Measurement<?> measurement = (Measurement<?>) Pieces.read(Path.of(args[0], "measurement"));
      Pieces.write(Path.of(args[0], "result"), measurement.call());
      status = 0;
    } catch (Exception e) {
      System.err.println(ExceptionUtils.stringifyException(e));
    } finally {
      Runtime.getRuntime().halt(status);
    }
  }
}
