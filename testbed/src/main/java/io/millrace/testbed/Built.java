package io.millrace.testbed;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** What the build has left in this checkout. */
public final class Built {
  public static final Path ROOT = root();
  public static final Path OPERATORS_JAR = ROOT.resolve("operators/target/millrace-operators.jar");
  public static final Path WORKLOADS_JAR = ROOT.resolve("workloads/target/millrace-workloads.jar");

  private Built() {}

  /** The packaged command, working in a folder. */
  public static ProcessBuilder millrace(Path folder, String... arguments) {
    String jar = ROOT.resolve("app/target/millrace-app.jar").toString();
    return Jvms.java(List.of("-jar", jar), arguments).directory(folder.toFile());
  }

  /**
   * @param server a folder in {@code testbed/servers}
   */
  static String classPathOf(String server) throws IOException {
    return Files.readString(ROOT.resolve("testbed/servers/" + server + "/target/classpath.txt"));
  }

  private static Path root() {
    String location = Built.class.getProtectionDomain().getCodeSource().getLocation().toString();
    return Stream.iterate(Path.of(URI.create(location)), Objects::nonNull, Path::getParent)
        .filter(folder -> Files.exists(folder.resolve("mvnw")))
        .findFirst()
        .orElseThrow();
  }
}
