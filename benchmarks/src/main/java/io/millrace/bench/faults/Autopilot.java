package io.millrace.bench.faults;

import io.millrace.testbed.Built;
import io.millrace.testbed.Child;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;

/** {@code millrace watch --apply} in a process of its own, and what can be done to that process. */
final class Autopilot implements AutoCloseable {
  /** The dynamic linker fills in {@code $LIB}. */
  private static final String LIBFAKETIME = "/usr/$LIB/faketime/libfaketimeMT.so.1";

  private final Path folder;
  private final String[] watch;
  private final Path clock;
  private final Map<String, String> environment;
  private volatile Child process;
  private int lives;

  /**
   * @param ownClock whether it gets a clock that can be shifted
   */
  Autopilot(Path folder, URI cluster, String job, boolean ownClock) throws IOException {
    this.folder = folder;
    watch =
        new String[] {
          "watch",
          cluster.toString(),
          "--job=" + job,
          "--apply",
          "--slo=4s",
          "--rescales-per-day=10000"
        };
    clock = Files.writeString(folder.resolve("clock"), "+0");
    environment =
        !ownClock
            ? Map.of()
            : Map.of(
                "LD_PRELOAD", LIBFAKETIME,
                "FAKETIME_TIMESTAMP_FILE", clock.toString(),
                "FAKETIME_CACHE_DURATION", "1",
                "FAKETIME_DONT_FAKE_MONOTONIC", "1",
                "FAKETIME_FORCE_MONOTONIC_FIX", "0");
    process = start();
  }

  /** The fault ends when a new process says that it is watching. */
  AutoCloseable kill() {
    process.close();
    return () -> process = start();
  }

  /** Every write to a file fails, as on a full disk. */
  AutoCloseable refuseItsWrites() throws IOException, InterruptedException {
    limitFileSize("0");
    return () -> limitFileSize("unlimited");
  }

  /** Its wall clock jumps, and at the fault's end jumps back. */
  AutoCloseable shiftClock(Duration by) throws IOException, InterruptedException {
    setClock(by);
    String seen = Child.run(withItsClock(new ProcessBuilder("date", "+%s"))).strip();
    long expected = Instant.now().plus(by).getEpochSecond();
    if (!seen.matches("\\d+") || Math.abs(Long.parseLong(seen) - expected) > 60) {
      throw new IllegalStateException("The clock did not jump; install libfaketime. " + seen);
    }
    return () -> setClock(Duration.ZERO);
  }

  @Override
  public void close() {
    process.close();
  }

  private Child start() throws IOException {
    Path log = folder.resolve("millrace-" + ++lives + ".log");
    Child started = new Child(withItsClock(Built.millrace(folder, watch)), log);
    started.awaitOutput("Watching");
    return started;
  }

  private ProcessBuilder withItsClock(ProcessBuilder command) {
    command.environment().putAll(environment);
    return command;
  }

  private void setClock(Duration offset) throws IOException {
    Path next = Files.writeString(folder.resolve("clock.new"), "%+d".formatted(offset.toSeconds()));
    Files.move(next, clock, StandardCopyOption.ATOMIC_MOVE);
  }

  private void limitFileSize(String bytes) throws IOException, InterruptedException {
    Child.run(new ProcessBuilder("prlimit", "--pid=" + process.pid(), "--fsize=" + bytes + ":"));
  }
}
