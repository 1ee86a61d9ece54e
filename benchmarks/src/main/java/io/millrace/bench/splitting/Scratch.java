package io.millrace.bench.splitting;

import static java.util.Comparator.comparingDouble;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.millrace.bench.prediction.FreshJvm;
import io.millrace.cli.Millrace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.util.FileUtils;

/** A store in a folder that is removed afterwards, and commands that are timed on it. */
final class Scratch implements AutoCloseable {
  private static final int RUNS = 3;

  private final Path folder;

  /** What a command printed, and how long it took with the JVM's start. */
  record Answer(JsonNode json, double seconds) {}

  Scratch() throws IOException {
    folder = Files.createTempDirectory("millrace-commands");
  }

  Path store() {
    return folder.resolve("millrace.db");
  }

  /** The run with the median time. */
  Answer time(String... command) throws IOException, InterruptedException {
    List<Answer> answers = new ArrayList<>();
    while (answers.size() < RUNS) {
      ProcessBuilder jvm = FreshJvm.of(Millrace.class, command);
      jvm.command().addAll(List.of("--json", "--store", store().toString()));
      long start = System.nanoTime();
      Process process = jvm.start();
      byte[] out = process.getInputStream().readAllBytes();
      if (process.waitFor() != 0) {
        throw new IllegalStateException(command[0] + " failed; its messages are above.");
      }
      double seconds = (double) (System.nanoTime() - start) / 1e9;
      answers.add(new Answer(new ObjectMapper().readTree(out), seconds));
    }
    answers.sort(comparingDouble(Answer::seconds));
    return answers.get(RUNS / 2);
  }

  @Override
  public void close() throws IOException {
    FileUtils.deleteDirectory(folder.toFile());
  }
}
