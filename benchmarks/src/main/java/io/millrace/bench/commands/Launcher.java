package io.millrace.bench.commands;

import io.millrace.testbed.Built;
import io.millrace.testbed.Child;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code ./millrace} as users start it, working in a folder, and never with more than 256 MB. */
record Launcher(Path folder) {
  /** Those of deploy/millrace.yaml, with a smaller heap. */
  private static final String OPTIONS = "-Xmx256m -XX:+UseSerialGC -XX:+ExitOnOutOfMemoryError";

  private static final Pattern DASHBOARD = Pattern.compile("The dashboard is at (\\S+)\\s");

  /** Runs a command, which must succeed. */
  void run(List<String> arguments) throws IOException, InterruptedException {
    Child.run(command(arguments));
  }

  Child start(List<String> arguments) throws IOException {
    return new Child(command(arguments), folder.resolve(arguments.get(0) + ".log"));
  }

  /** Waits until a command serves the dashboard. */
  static URI dashboardOf(Child millrace) throws IOException {
    millrace.await(() -> DASHBOARD.matcher(millrace.output()).find());
    Matcher line = DASHBOARD.matcher(millrace.output());
    return URI.create(line.results().findFirst().orElseThrow().group(1));
  }

  private ProcessBuilder command(List<String> arguments) {
    List<String> words = new ArrayList<>(arguments);
    words.add(0, Built.ROOT.resolve("millrace").toString());
    ProcessBuilder command = new ProcessBuilder(words).directory(folder.toFile());
    command.environment().merge("JAVA_OPTS", OPTIONS, (own, ours) -> own + " " + ours);
    return command;
  }
}
