package io.millrace.split.shed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleSupplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** One subtask that takes a millisecond a record, in simulated time. */
class AdmissionTest {
  private static final long BOUND = 1000;

  private final Random random = new Random(1);
  private final List<Double> droppedPriorities = new ArrayList<>();
  private double idle;
  private double now;
  private double arrival;
  private final Admission admission = new Admission(BOUND, () -> (long) idle, 0);

  @Property(tries = 20, seed = "1")
  void theBoundHoldsAndOnlyTheExcessIsDropped(@ForAll @IntRange(min = 11, max = 100) int tenths) {
    AdmissionTest subtask = new AdmissionTest();
    double load = tenths / 10.0;
    subtask.offer(0.5, 3, 0, random::nextDouble);

    assertThat(subtask.offer(load, 20, 0, random::nextDouble))
        .isBetween(BOUND / 2.0, (double) BOUND);
    assertThat(subtask.droppedPriorities.size() / (load * 20_000)).isLessThan(1 - 1 / load + 0.01);
  }

  @Test
  void theLeastImportantGoFirst() {
    offer(2, 20, 0, random::nextDouble);

    assertThat(droppedPriorities).hasSizeGreaterThan(15_000).allMatch(priority -> priority < 0.7);
  }

  @Test
  void recordsOfOnePriorityAreThinnedOut() {
    assertThat(offer(2, 20, 0, () -> 1)).isLessThan(0.8 * BOUND);
  }

  @Test
  void oldTimestampsAloneDropNothing() {
    offer(0.7, 20, 3_600_000, random::nextDouble);

    assertThat(droppedPriorities).isEmpty();
  }

  @Test
  void droppingEndsWithTheOverload() {
    offer(3, 5, 0, random::nextDouble);
    offer(0.5, 2, 0, random::nextDouble);
    droppedPriorities.clear();

    assertThat(offer(0.5, 5, 0, random::nextDouble)).isLessThan(20);
    assertThat(droppedPriorities).isEmpty();
  }

  @Test
  void aBacklogFromAnOutageIsClearedWithinTheBound() {
    now = 30_000;
    offer(2, 31, 0, random::nextDouble);

    assertThat(offer(2, 5, 0, random::nextDouble)).isLessThan(BOUND);
  }

  @Test
  void aPriorityThatIsNoNumberIsRefused() {
    assertThatThrownBy(() -> admission.admits(0, Double.NaN, 0))
        .hasMessageContaining("returned NaN");
  }

  /** Random arrivals at a multiple of the capacity. Returns the longest wait of a kept record. */
  private double offer(double load, int seconds, long timestampsBehind, DoubleSupplier priorities) {
    double longest = 0;
    for (int i = 0; i < load * seconds * 1000; i++) {
      arrival += random.nextExponential() / load;
      idle += Math.max(0, arrival - now);
      now = Math.max(now, arrival);
      double priority = priorities.getAsDouble();
      if (admission.admits((long) arrival - timestampsBehind, priority, (long) now)) {
        longest = Math.max(longest, now - arrival);
        now++;
      } else {
        droppedPriorities.add(priority);
      }
    }
    return longest;
  }
}
