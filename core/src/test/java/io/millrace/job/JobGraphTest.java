package io.millrace.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobGraphTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Source: orders[1] -> Calc[2] -> LocalWindowAggregate[3] | orders",
        "GlobalWindowAggregate[5] -> Calc[6] -> out[7]: Writer   | global-window-aggregate",
        "Sink: Print to Std. Out                                 | print-to-std-out",
        "Window(TumblingEventTimeWindows(5000), EventTimeTrigger) | window",
        "a name that goes on and on and on and on                | a-name-that-goes-on-and",
        "Zählen                                                  | zählen",
        "<*>                                                     | operator"
      })
  void aLongNameGetsAShortHandle(String name, String handle) {
    JobGraph graph = new JobGraph(List.of(operator("a", name, "g")));

    assertThat(graph.handle(new OperatorId("a"))).isEqualTo(handle);
  }

  @Test
  void operatorsAreFoundByHandleByIdAndByAnyNameInTheirChain() {
    Operator first = operator("a1", "Map -> Enrich", "g");
    Operator second = operator("b2", "Map", "g");
    JobGraph graph = new JobGraph(List.of(first, second));

    assertThat(graph.find("map")).containsExactly(first);
    assertThat(graph.find("map-2")).containsExactly(second);
    assertThat(graph.find("b2")).containsExactly(second);
    assertThat(graph.find("enrich")).containsExactly(first);
    assertThat(graph.find("enr")).isEmpty();
  }

  @Test
  void forwardEdgesTieOperatorsTogetherThroughAJoin() {
    Operator left = operator("left", "left", "g");
    Operator right = operator("right", "right", "g");
    Operator join = operator("join", "join", "g", forward("left"), forward("right"));
    Operator sink = operator("sink", "sink", "g", new Edge(join.id(), Edge.Kind.HASH));

    assertThat(new JobGraph(List.of(left, right, join, sink)).forwardGroups())
        .containsExactly(List.of(left, right, join), List.of(sink));
  }

  @Test
  void slotsAreTheSumOfEachSharingGroupsHighestParallelism() {
    JobGraph graph =
        new JobGraph(
            List.of(operator("a", "a", "x"), operator("b", "b", "x"), operator("c", "c", "y")));
    Map<String, Integer> subtasks = Map.of("a", 3, "b", 5, "c", 2);

    assertThat(Parallelism.of(graph, id -> subtasks.get(id.value())).slots(graph)).isEqualTo(7);
  }

  private static Edge forward(String from) {
    return new Edge(new OperatorId(from), Edge.Kind.FORWARD);
  }

  private static Operator operator(String id, String name, String slotGroup, Edge... inputs) {
    return new Operator(new OperatorId(id), name, 128, slotGroup, Arrays.asList(inputs), Set.of());
  }
}
