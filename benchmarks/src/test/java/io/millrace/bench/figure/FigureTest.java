package io.millrace.bench.figure;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class FigureTest {
  @Test
  void aRatioTargetIsHeldAgainstThePeer() {
    assertThat(new Figure("time", 5, "peer", 10, Target.ratioAtMost(0.5)).met()).isTrue();
    assertThat(new Figure("time", 6, "peer", 10, Target.ratioAtMost(0.5)).met()).isFalse();
    assertThat(new Figure("rate", 19, "peer", 10, Target.ratioAtLeast(2)).met()).isFalse();
  }

  @Test
  void aFigureThatWasNotMeasuredMissesItsTarget() {
    assertThat(new Figure("time", Double.NaN, Target.atMost(1)).met()).isFalse();
    assertThat(new Figure("time", 1, "peer", Double.NaN, Target.ratioAtMost(2)).met()).isFalse();
  }

  @Test
  void theTableShowsTheRatioAndTheVerdict() {
    Figure figure = new Figure("time, s", 1234.5, "peer", 2000, Target.ratioAtMost(0.5));

    assertThat(FigureTable.render(List.of(figure)).replaceAll(" +", " "))
        .contains("| time, s | 1230 | peer | 2000 | 0.617 | ratio <= 0.5 | NO |");
  }
}
