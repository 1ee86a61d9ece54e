package io.millrace.bench.commands;

import io.millrace.bench.figure.Figure;
import io.millrace.bench.figure.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Each command on one store, from the launcher's start to the end of its JVM. */
record CommandTimes(Launcher millrace, String label, Path store) {
  static final Target ANSWERS = Target.atMost(2);

  private static final Target ENDS = new Target("ends", (ours, peer) -> ours);
  private static final int RUNS = 3;
  private static final String JOB = " --job " + SyntheticJob.name(0);
  private static final String MACHINES =
      """
      name,cores,memory,price
      small,2,8,0.096
      medium,4,16,0.192
      large,8,32,0.384
      compute,16,32,0.68
      memory,8,64,0.504
      """;

  /** The commands that someone waits for. */
  List<Figure> quick() throws IOException {
    Files.writeString(millrace.folder().resolve("machines.csv"), MACHINES);
    List<Figure> figures = new ArrayList<>();
    for (String command :
        List.of(
            "predict --rate 2x" + JOB,
            "plan --rate 2x --slo 30s" + JOB,
            "plan --rate 2x --slo 30s --machines machines.csv" + JOB,
            "diagnose" + JOB,
            "diagnose")) {
      figures.add(time(command, "", RUNS, ANSWERS));
    }
    figures.add(time("pause", "", 1, ENDS));
    figures.add(time("resume", "", 1, ENDS));
    try (StandIn cluster = new StandIn(1, 1, millrace.folder())) {
      figures.add(time("check", " " + cluster.addresses().get(0), 1, ENDS));
    }
    return figures;
  }

  /** The commands that go through a job's whole history, or through all jobs. */
  List<Figure> thorough() {
    return List.of(
        time("evaluate" + JOB, "", 1, ENDS),
        time("replay" + JOB, "", 1, ENDS),
        time("export" + JOB, " --out metrics.csv", 1, ENDS),
        time("report --range 30d", " --out report.html", 1, ENDS));
  }

  /** Of all jobs, which reads every sample of the store. */
  Figure export() {
    return time("export --interval 1h", " --out metrics.csv", 1, ENDS);
  }

  static Figure help(Launcher millrace) {
    return new Figure(
        "--help, s", Stopwatch.median(RUNS, () -> millrace.run(List.of("--help"))), ENDS);
  }

  private Figure time(String command, String unshown, int runs, Target target) {
    System.err.println(label + ": " + command);
    List<String> words = new ArrayList<>(VertexAnswers.words(command + unshown));
    words.addAll(List.of("--store", store.toString()));
    return new Figure(
        "%s: %s, s".formatted(label, command),
        Stopwatch.median(runs, () -> millrace.run(words)),
        target);
  }
}
