package io.millrace.predict;

/**
 * Says when a model has drifted, and must be retrained on what comes from now on: it was well off,
 * and always to one side, several times in a row. Noise changes sides, and a stall passes.
 *
 * @param streak how often in a row the truth was higher; negative when it was lower
 */
public record Trigger(int streak) {
  static final Trigger CALM = new Trigger(0);

  private static final double WELL_OFF = Math.log(1.25);
  private static final int IN_A_ROW = 10;

  /**
   * @param error ln(measured ÷ predicted)
   */
  Trigger after(double error) {
    int side = Math.abs(error) > WELL_OFF ? (int) Math.signum(error) : 0;
    return new Trigger(side * streak > 0 && !fires() ? streak + side : side);
  }

  boolean fires() {
    return Math.abs(streak) == IN_A_ROW;
  }
}
