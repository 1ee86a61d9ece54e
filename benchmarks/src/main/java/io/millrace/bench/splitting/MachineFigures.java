package io.millrace.bench.splitting;

import com.fasterxml.jackson.databind.JsonNode;
import io.millrace.bench.figure.Figure;
import io.millrace.bench.figure.Target;
import io.millrace.job.JobKey;
import io.millrace.scale.plan.Machine;
import io.millrace.scale.plan.Needs;
import io.millrace.scale.plan.Procurement;
import io.millrace.store.Store;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * {@code plan --machines}: against an exhaustive search on small jobs, and its time on a large one.
 */
final class MachineFigures {
  private static final int SMALL_JOBS = 100;
  private static final int MOST_STAGES = 10;
  private static final double GIB = 1 << 30;

  private MachineFigures() {}

  static List<Figure> measure() throws Exception {
    List<Figure> figures = new ArrayList<>(small());
    try (Scratch scratch = new Scratch()) {
      try (Store store = Store.open(scratch.store().toString())) {
        new MadeUpJob(200, 24, 0).recordIn(store.history(new JobKey("made-up", "large")));
      }
      Stream<String> rows =
          machines().stream()
              .map(
                  it ->
                      it.name()
                          + ","
                          + it.cores()
                          + ","
                          + it.memoryBytes() / GIB
                          + ","
                          + it.price());
      Path table =
          Files.write(
              scratch.store().resolveSibling("machines.csv"),
              Stream.concat(Stream.of("name,cores,memory,price"), rows).toList());
      Scratch.Answer answer = scratch.time("plan", "--rate", "2x", "--machines", table.toString());
      JsonNode machines = answer.json().path("machines");
      figures.add(
          new Figure("plan --machines for 200 operators, s", answer.seconds(), Target.atMost(5)));
      figures.add(
          new Figure(
              "Its price",
              machines.path("price").asDouble(Double.NaN),
              "lower bound",
              machines.path("lowestPrice").asDouble(),
              Target.NONE));
    }
    return figures;
  }

  private static List<Figure> small() {
    List<Machine> machines = machines();
    int cheapest = 0;
    int proven = 0;
    double ours = 0;
    double unchanged = 0;
    for (int seed = 0; seed < SMALL_JOBS; seed++) {
      Needs needs = new MadeUpJob(2 + seed % (MOST_STAGES - 1), 12, seed).needs();
      Instant end = Instant.now().plus(Procurement.USUAL_LIMIT);
      Procurement.Result result =
          Procurement.cheapest(needs, machines, () -> Duration.between(Instant.now(), end))
              .orElseThrow();
      double price = result.placement().price();
      cheapest += Math.abs(price - lowestPrice(needs, machines, true)) < 1e-9 ? 1 : 0;
      proven += result.optimal() ? 1 : 0;
      ours += price;
      unchanged += lowestPrice(needs, machines, false);
    }
    String jobs = "Of %d jobs of 2 to %d operators: ".formatted(SMALL_JOBS, MOST_STAGES);
    return List.of(
        new Figure(jobs + "as cheap as any grouping", cheapest, Target.atLeast(SMALL_JOBS)),
        new Figure(jobs + "proven optimal, traffic too", proven, Target.NONE),
        new Figure(
            jobs + "mean price",
            ours / SMALL_JOBS,
            "one group",
            unchanged / SMALL_JOBS,
            Target.NONE));
  }

  /** Three families in five sizes, priced by cores and memory with a little for each machine. */
  private static List<Machine> machines() {
    List<Machine> machines = new ArrayList<>();
    for (int gibACore : List.of(2, 4, 8)) {
      for (int cores : List.of(2, 4, 8, 16, 32)) {
        double price = (5 + cores * (34 + 4 * gibACore)) / 1000.0;
        machines.add(
            new Machine(
                "c%d-m%d".formatted(cores, cores * gibACore),
                cores,
                cores * gibACore * GIB,
                price));
      }
    }
    return machines;
  }

  /** For each machine and number of slots, the fewest slots of every subset of the operators. */
  private static double lowestPrice(Needs needs, List<Machine> machines, boolean regroup) {
    int sets = 1 << needs.stages().size();
    double[] cores = new double[sets];
    double[] heap = new double[sets];
    int[] width = new int[sets];
    for (int set = 1; set < sets; set++) {
      Needs.Stage lowest = needs.stages().get(Integer.numberOfTrailingZeros(set));
      int rest = set & (set - 1);
      cores[set] = cores[rest] + lowest.cores();
      heap[set] = heap[rest] + lowest.heapBytes();
      width[set] = Math.max(width[rest], lowest.subtasks());
    }
    double price = Double.POSITIVE_INFINITY;
    double[] slots = new double[sets];
    for (Machine machine : machines) {
      for (int each = 1; each <= Procurement.MOST_SLOTS_EACH; each++) {
        for (int set = 1; set < sets; set++) {
          slots[set] = Double.POSITIVE_INFINITY;
          for (int group = set; group > 0; group = regroup ? (group - 1) & set : 0) {
            if (each * cores[group] <= machine.cores()
                && each * heap[group] <= machine.taskHeapBytes()) {
              slots[set] = Math.min(slots[set], width[group] + slots[set ^ group]);
            }
          }
        }
        price = Math.min(price, Math.ceil(slots[sets - 1] / each) * machine.price());
      }
    }
    return price;
  }
}
