package io.millrace.scale.plan;

import static java.util.Comparator.comparingDouble;
import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.ojalgo.optimisation.Expression;
import org.ojalgo.optimisation.ExpressionsBasedModel;
import org.ojalgo.optimisation.Optimisation;
import org.ojalgo.optimisation.Variable;
import org.ojalgo.optimisation.integer.IntegerStrategy;
import org.ojalgo.type.context.NumberContext;

/**
 * The integer program that groups a job's stages on n TaskManagers of one shape. A group is led by
 * its widest stage, and x(i, j) says that stage i is in the group that j leads.
 *
 * <pre>
 * minimise  n + Σ traffic(a, b) × parted(a, b)     with the traffic scaled to add up to a half
 * such that Σⱼ x(i, j) = 1                          each stage is in one group
 *           Σᵢ share(i) × x(i, j) ≤ x(j, j)         which fits a slot, in cores and in heap
 *           Σⱼ subtasks(j) × x(j, j) ≤ slots × n
 *           parted(a, b) ≥ 1 − Σⱼ min(x(a, j), x(b, j))
 * </pre>
 */
final class Regrouping {
  static {
    // It would otherwise print a notice on standard output when it first looks at the hardware.
    System.setProperty("shut.up.ojAlgo", "true");
  }

  /** For the solver to hand over what it has, once its time is up. */
  private static final long GRACE_MILLIS = 200;

  private final Needs needs;
  private final Shape shape;
  private final ExpressionsBasedModel model = new ExpressionsBasedModel();

  /** For each stage, its variable for each leader that it fits with. */
  private final Map<Integer, Map<Integer, Variable>> joins = new TreeMap<>();

  /**
   * What the solver found.
   *
   * @param groups the leader of each stage
   * @param proven whether there is nothing better
   */
  record Outcome(Optional<List<Integer>> groups, boolean proven) {}

  /** Every stage must fit a slot on its own. */
  Regrouping(Needs needs, Shape shape, int fewestTaskManagers, int mostTaskManagers) {
    this.needs = needs;
    this.shape = shape;
    Variable taskManagers =
        model.addVariable().integer().lower(fewestTaskManagers).upper(mostTaskManagers).weight(1);
    Expression slots = model.addExpression().set(taskManagers, shape.slots()).lower(0);
    IntStream.range(0, needs.stages().size())
        .boxed()
        .sorted(comparingInt(it -> -stage(it).subtasks()))
        .forEach(this::addChoiceOfGroup);
    for (int leader : joins.keySet()) {
      slots.set(joinsOf(leader).get(leader), -stage(leader).subtasks());
      addRoom(leader, shape::cores);
      addRoom(leader, shape::heap);
    }
    double traffic = needs.links().stream().mapToDouble(Needs.Link::bytesPerSecond).sum();
    needs.links().stream()
        .filter(it -> it.bytesPerSecond() > 0)
        .forEach(it -> addParting(it, it.bytesPerSecond() / traffic / 2));
  }

  /**
   * The solver looks at the clock only between steps, which can be long, so it is not waited for.
   */
  Outcome solve(Duration limit) {
    model.options.time_abort = Math.max(1, limit.toMillis());
    model.options.time_suffice = model.options.time_abort;
    model.options.integer(
        IntegerStrategy.DEFAULT.withParallelism(() -> 1).withGapTolerance(NumberContext.of(10)));
    long patience = model.options.time_abort + GRACE_MILLIS;
    return CompletableFuture.supplyAsync(() -> outcome(model.minimise()))
        .completeOnTimeout(new Outcome(Optional.empty(), false), patience, TimeUnit.MILLISECONDS)
        .join();
  }

  /** The stages that have been added before are those that can lead it. */
  private void addChoiceOfGroup(int stage) {
    Map<Integer, Variable> choices = new TreeMap<>(Map.of(stage, model.addVariable().binary()));
    joins.forEach(
        (leader, ofLeader) -> {
          if (shape.holds(List.of(stage(leader), stage(stage)))) {
            Variable join = model.addVariable().binary();
            choices.put(leader, join);
            addAtMost(join, requireNonNull(ofLeader.get(leader)));
          }
        });
    Expression one = model.addExpression().level(1);
    choices.values().forEach(join -> one.set(join, 1));
    joins.put(stage, choices);
  }

  private void addRoom(int leader, ToDoubleFunction<Needs.Stage> share) {
    Expression room = model.addExpression().upper(0);
    joins.forEach(
        (stage, choices) -> {
          if (choices.containsKey(leader)) {
            double taken = share.applyAsDouble(stage(stage));
            room.set(choices.get(leader), stage == leader ? taken - Shape.WHOLE : taken);
          }
        });
  }

  private void addParting(Needs.Link link, double weight) {
    Variable parted = model.addVariable().lower(0).upper(1).weight(weight);
    Expression either = model.addExpression().set(parted, 1).lower(1);
    joinsOf(link.from())
        .forEach(
            (leader, join) -> {
              Variable other = joinsOf(link.to()).get(leader);
              if (other != null) {
                Variable both = model.addVariable().lower(0).upper(1);
                addAtMost(both, join);
                addAtMost(both, other);
                either.set(both, 1);
              }
            });
  }

  private void addAtMost(Variable smaller, Variable larger) {
    model.addExpression().set(smaller, 1).set(larger, -1).upper(0);
  }

  private Outcome outcome(Optimisation.Result result) {
    Optimisation.State state = result.getState();
    if (!state.isFeasible()) {
      return new Outcome(Optional.empty(), state == Optimisation.State.INFEASIBLE);
    }
    Comparator<Map.Entry<Integer, Variable>> chosen =
        comparingDouble(it -> result.doubleValue(model.indexOf(it.getValue())));
    List<Integer> leaders =
        joins.values().stream().map(it -> Collections.max(it.entrySet(), chosen).getKey()).toList();
    return new Outcome(Optional.of(leaders), state.isOptimal());
  }

  private Map<Integer, Variable> joinsOf(int stage) {
    return requireNonNull(joins.get(stage));
  }

  private Needs.Stage stage(int number) {
    return needs.stages().get(number);
  }
}
