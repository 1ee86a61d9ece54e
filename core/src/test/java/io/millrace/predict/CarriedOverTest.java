package io.millrace.predict;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CarriedOverTest {
  private final CarriedOver queue = new CarriedOver(400, 2);

  @Test
  void whileAnOldSubtaskWorksOffWhatItGotBackAllThatWasSentSinceIsAheadOfIt() {
    assertThat(queue.lag(100, 1000, 8)).isEqualTo(2 * 300 + 1000);
  }

  @Test
  void afterThatEachRecordThatItTakesStandsForOneToEverySubtask() {
    assertThat(queue.lag(500, 2000, 8)).isEqualTo(2000 - 8 * 100);
    assertThat(queue.lag(650, 2000, 8)).isZero();
  }
}
