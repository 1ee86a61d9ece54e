package io.millrace.testbed;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Command lines for JVMs of their own, which start quickly and share a small machine well. */
public final class Jvms {
  private Jvms() {}

  /** A main class on this JVM's class path. */
  public static ProcessBuilder of(Class<?> main, String... arguments) {
    return java(List.of("-cp", System.getProperty("java.class.path"), main.getName()), arguments);
  }

  /** The JVM's options come first, and end with the main class or the jar. */
  public static ProcessBuilder java(List<String> launch, String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("--add-opens=java.base/java.lang=ALL-UNNAMED");
    command.add("--add-opens=java.base/java.util=ALL-UNNAMED");
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    command.addAll(launch);
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command);
  }
}
