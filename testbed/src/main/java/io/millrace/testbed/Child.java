package io.millrace.testbed;

import static io.millrace.testbed.Patience.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;

/** A process that ends when it is closed, or at the latest with this JVM. */
public final class Child implements AutoCloseable {
  private final Process process;
  private final Path log;
  private final FutureTask<Long> copying;

  /** Its output comes to the log through a pipe, so a limit on its files does not silence it. */
  public Child(ProcessBuilder command, Path log) throws IOException {
    this.log = log;
    OutputStream file = Files.newOutputStream(log);
    process = command.redirectErrorStream(true).start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
    copying = new FutureTask<>(() -> copy(process.getInputStream(), file));
    Thread copier = new Thread(copying, log.getFileName().toString());
    copier.setDaemon(true);
    copier.start();
  }

  /** Runs a command to its end and returns what it printed. It must succeed. */
  public static String run(ProcessBuilder command) throws IOException, InterruptedException {
    Process process = command.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException(command.command().get(0) + " failed: " + output);
    }
    return output;
  }

  /**
   * A main class of a server, working and keeping its temporary files in a folder.
   *
   * @param server a folder in {@code testbed/servers}
   * @param launch the JVM's options, ending with the main class
   */
  static ProcessBuilder server(String server, Path folder, List<String> launch, String... arguments)
      throws IOException {
    List<String> all = new ArrayList<>(List.of("-cp", Built.classPathOf(server), "-Xmx1g"));
    all.add("-Djava.io.tmpdir=" + folder);
    all.add("-Dorg.slf4j.simpleLogger.defaultLogLevel=warn");
    all.add("-Dorg.slf4j.simpleLogger.showDateTime=true");
    all.addAll(launch);
    return Jvms.java(all, arguments).directory(folder.toFile());
  }

  public static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  /** Waits for a condition, through I/O errors, and gives up at once if the process ends. */
  public void await(Callable<Boolean> condition) {
    eventually()
        .ignoreExceptionsInstanceOf(IOException.class)
        .failFast(this::checkAlive)
        .alias(log.toString())
        .until(condition);
  }

  public void awaitOutput(String text) {
    await(() -> output().contains(text));
  }

  public String output() throws IOException {
    return new String(Files.readAllBytes(log), UTF_8);
  }

  public long pid() {
    return process.pid();
  }

  /** Sends a signal such as {@code STOP}, {@code CONT} or {@code TERM}. */
  public void signal(String name) throws IOException, InterruptedException {
    run(new ProcessBuilder("sh", "-c", "kill -" + name + " " + pid()));
  }

  /** Waits for the end, and returns the exit status. */
  public int awaitEnd() {
    eventually().until(() -> copying.isDone() && !process.isAlive());
    return process.exitValue();
  }

  /** Kills it, with no chance to clean up. */
  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  private void checkAlive() throws IOException {
    if (!process.isAlive()) {
      throw new IllegalStateException(log + " ends with status " + awaitEnd() + ":\n" + output());
    }
  }

  private static long copy(InputStream from, OutputStream to) throws IOException {
    try (to) {
      return from.transferTo(to);
    }
  }
}
