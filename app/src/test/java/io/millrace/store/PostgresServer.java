package io.millrace.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.Programs;
import java.io.File;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.jdbi.v3.core.Jdbi;

/** Debian's PostgreSQL on loopback, with a password. It will not run as root, so nobody runs it. */
final class PostgresServer {
  static final String PASSWORD = "c0rrect h&rse";

  private static final File VERSIONS = new File("/usr/lib/postgresql");
  private static final boolean ROOT = System.getProperty("user.name").equals("root");

  private final Path programs = programs();
  private final Path folder = Files.createTempDirectory("millrace-postgres");
  private final int port;

  PostgresServer() throws Exception {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Path password = Files.writeString(folder.resolve("password"), PASSWORD);
    if (ROOT) {
      UserPrincipal nobody =
          folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody");
      Files.setOwner(folder, nobody);
      Files.setOwner(password, nobody);
    }
    run(
        "initdb",
        "--no-sync",
        "--no-locale",
        "-E",
        "UTF8",
        "-U",
        "millrace",
        "-A",
        "scram-sha-256",
        "--pwfile=password",
        "data");
    start();
  }

  /** With the user, and without the password. */
  String url() {
    return "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=millrace";
  }

  void execute(String sql) {
    Jdbi.create(url(), "millrace", PASSWORD).useHandle(it -> it.execute(sql));
  }

  void start() throws Exception {
    String settings = "-h 127.0.0.1 -p " + port + " -k '' -F";
    run("pg_ctl", "start", "--wait", "-D", "data", "-l", "server.log", "-o", settings);
  }

  void stop() throws Exception {
    run("pg_ctl", "stop", "--wait", "-D", "data", "-m", "fast");
  }

  void remove() throws Exception {
    stop();
    FileUtils.deleteDirectory(folder.toFile());
  }

  private void run(String program, String... arguments) throws Exception {
    List<String> command = new ArrayList<>();
    if (ROOT) {
      command.addAll(List.of("setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups"));
    }
    command.add(programs.resolve(program).toString());
    command.addAll(List.of(arguments));
    Path log = folder.resolve(program + ".log");
    Process process =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    int status = process.waitFor();
    assertThat(status).as(Files.readString(log)).isZero();
  }

  private static Path programs() {
    Stream<File> versions = Stream.ofNullable(VERSIONS.listFiles()).flatMap(Stream::of);
    return Programs.require("initdb", versions.map(it -> it.toPath().resolve("bin"))).getParent();
  }
}
