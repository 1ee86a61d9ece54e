package io.millrace.cli;

import static io.millrace.testbed.Patience.eventually;

import io.millrace.testbed.Jvms;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The command in a process of its own, working in a folder, for what takes signals or stdout. */
final class Launched implements AutoCloseable {
  private final Process process;
  private final Path out;
  private final Path err;

  Launched(Path folder, String... arguments) throws IOException {
    out = Files.createTempFile(folder, "out", ".txt");
    err = Files.createTempFile(folder, "err", ".txt");
    process =
        Jvms.of(Millrace.class, arguments)
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile())
            .start();
  }

  /** Waits until it has printed each of these, on either stream. */
  void awaitOutput(String... texts) {
    for (String text : texts) {
      eventually()
          .failFast("it has ended", () -> !process.isAlive())
          .until(() -> output().contains(text));
    }
  }

  /** What it has printed so far, on both streams. */
  String output() throws IOException {
    return Files.readString(out) + Files.readString(err);
  }

  /** Sends SIGTERM, and waits for the end. */
  Invocation terminate() throws Exception {
    process.destroy();
    return awaitEnd();
  }

  Invocation awaitEnd() throws Exception {
    eventually().until(() -> !process.isAlive());
    return new Invocation(process.exitValue(), Files.readString(out), Files.readString(err));
  }

  void kill() {
    process.destroyForcibly().onExit().join();
  }

  @Override
  public void close() {
    kill();
  }
}
