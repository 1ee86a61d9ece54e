package io.millrace.bench.windows;

import java.io.IOException;
import java.io.Serializable;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.flink.util.ExceptionUtils;
import org.apache.flink.util.FileUtils;
import org.apache.flink.util.InstantiationUtil;

/**
 * One engine on one workload, in a JVM of its own.
 *
 * @param warmUp the event time that passes before measuring
 * @param span how long to measure: in event time, but by the clock where checkpoints are compared
 */
record Trial(Workload workload, Engine engine, Duration warmUp, Duration span, Setup setup)
    implements Serializable {
  static final int SMALL_HEAP_MEGABYTES = 96;

  private static final List<String> OPENED = List.of("lang", "util", "time", "nio");

  enum Setup {
    PLAIN,
    WITHOUT_CHECKPOINTS,
    WITH_CHECKPOINTS,
    /** In a heap of {@link #SMALL_HEAP_MEGABYTES}. */
    ROCKSDB
  }

  boolean isOver(Duration eventTime, Duration measured) {
    boolean byClock = setup == Setup.WITH_CHECKPOINTS || setup == Setup.WITHOUT_CHECKPOINTS;
    return (byClock ? measured : eventTime.minus(warmUp)).compareTo(span) >= 0;
  }

  Outcome run() throws IOException, InterruptedException, ClassNotFoundException {
    Path folder = Files.createTempDirectory("millrace-windows");
    try {
      Files.write(folder.resolve("trial"), InstantiationUtil.serializeObject(this));
      Path log = folder.resolve("log");
      Process jvm =
          new ProcessBuilder(command(folder))
              .redirectErrorStream(true)
              .redirectOutput(log.toFile())
              .start();
      if (!jvm.waitFor(10, TimeUnit.MINUTES) || jvm.exitValue() != 0) {
        jvm.destroyForcibly().waitFor();
        throw new IllegalStateException(this + " failed:\n" + Files.readString(log));
      }
      return read(folder.resolve("outcome"), Outcome.class);
    } finally {
      FileUtils.deleteDirectory(folder.toFile());
    }
  }

  /** Runs the trial that is in a folder, and leaves its outcome there. */
  public static void main(String[] args) {
    int status = 1;
    try {
      Path folder = Path.of(args[0]);
      Trial trial = read(folder.resolve("trial"), Trial.class);
      CompletableFuture<?> job =
          trial.engine.isJet() ? JetJob.start(trial) : FlinkJob.start(trial, folder);
      Object outcome = CompletableFuture.anyOf(Meter.OF_THIS_JVM.outcome, job).get();
      Files.write(folder.resolve("outcome"), InstantiationUtil.serializeObject(outcome));
      status = 0;
    } catch (Exception e) {
      System.err.println(ExceptionUtils.stringifyException(e));
    } finally {
      Runtime.getRuntime().halt(status);
    }
  }

  private List<String> command(Path folder) {
    boolean large = workload.keyCount >= 500_000 || engine == Engine.FLINK;
    int heap = setup == Setup.ROCKSDB ? SMALL_HEAP_MEGABYTES : large ? 3072 : 1024;
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(List.of("-Xms" + heap + "m", "-Xmx" + heap + "m", "-XX:+AlwaysPreTouch"));
    // A full collection would otherwise leave nearly full regions uncompacted, and count them.
    command.addAll(
        List.of("-XX:+UseG1GC", "-XX:MarkSweepDeadRatio=0", "-XX:+ExitOnOutOfMemoryError"));
    OPENED.forEach(name -> command.add("--add-opens=java.base/java." + name + "=ALL-UNNAMED"));
    command.add("-Djava.io.tmpdir=" + folder);
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    command.addAll(List.of(Trial.class.getName(), folder.toString()));
    return command;
  }

  private static <T> T read(Path file, Class<T> type) throws IOException, ClassNotFoundException {
    return type.cast(
        InstantiationUtil.deserializeObject(Files.readAllBytes(file), type.getClassLoader()));
  }
}
