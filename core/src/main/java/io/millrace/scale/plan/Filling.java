package io.millrace.scale.plan;

import static java.util.Comparator.comparingDouble;
import static java.util.Comparator.comparingInt;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Quick groupings to start from. Each group begins with the widest stage that is left, whose slots
 * are then paid for, and takes in stages for as long as they fit. The ways differ in which is next.
 */
enum Filling {
  /** The one that exchanges the most with the group. */
  BY_TRAFFIC,
  /** The widest, and of those the one that exchanges the most. */
  BY_WIDTH_THEN_TRAFFIC,
  /** The widest, and of those the one that fills the most of a slot. */
  BY_WIDTH_THEN_SIZE;

  /** The group of each stage, named after its first. */
  List<Integer> groups(Needs needs, Shape shape) {
    List<Needs.Stage> stages = needs.stages();
    double[] cores = stages.stream().mapToDouble(shape::cores).toArray();
    double[] heap = stages.stream().mapToDouble(shape::heap).toArray();
    double[] traffic = new double[stages.size()];
    Comparator<Integer> width = comparingInt(it -> stages.get(it).subtasks());
    Comparator<Integer> size = comparingDouble(it -> Math.max(cores[it], heap[it]));
    Comparator<Integer> exchange = comparingDouble(it -> traffic[it]);
    Comparator<Integer> preference =
        switch (this) {
          case BY_TRAFFIC -> exchange.thenComparing(width).thenComparing(size);
          case BY_WIDTH_THEN_TRAFFIC -> width.thenComparing(exchange).thenComparing(size);
          case BY_WIDTH_THEN_SIZE -> width.thenComparing(size);
        };

    Integer[] groups = new Integer[stages.size()];
    List<Integer> left = new ArrayList<>(IntStream.range(0, stages.size()).boxed().toList());
    while (!left.isEmpty()) {
      Arrays.fill(traffic, 0);
      List<Integer> fitting = new ArrayList<>(left);
      Integer first = Collections.max(left, preference);
      double[] room = {Shape.WHOLE, Shape.WHOLE};
      while (!fitting.isEmpty()) {
        Integer next = Collections.max(fitting, preference);
        groups[next] = first;
        left.remove(next);
        room[0] -= cores[next];
        room[1] -= heap[next];
        fitting.removeIf(it -> it.equals(next) || cores[it] > room[0] || heap[it] > room[1]);
        for (Needs.Link link : needs.links()) {
          traffic[link.to()] += link.from() == next ? link.bytesPerSecond() : 0;
          traffic[link.from()] += link.to() == next ? link.bytesPerSecond() : 0;
        }
      }
    }
    return List.of(groups);
  }
}
