package io.millrace.workload.load;

import static org.apache.flink.util.Preconditions.checkArgument;

import java.io.Serializable;
import java.time.Duration;

/**
 * Records a second as a function of the time since the load began. {@code toString} gives the text
 * that {@link #parse} reads.
 */
public sealed interface Rate extends Serializable
    permits Rate.Constant, Rate.Step, Rate.Sine, Rate.Sawtooth, Schedule {

  /** The rate at a time that is not negative. */
  double perSecondAt(double seconds);

  /** The integral of the rate from 0 to a time that is not negative. It never falls. */
  double recordsBy(double seconds);

  /**
   * Reads {@code 500}, {@code step:500,2000,60s}, {@code sine:500,2000,2m}, {@code
   * sawtooth:500,2000,2m} or {@code schedule:0s=500,30s=2000,1m=500}.
   */
  static Rate parse(String text) {
    return RateText.parse(text);
  }

  /** The same rate for ever. */
  record Constant(double perSecond) implements Rate {
    public Constant {
      RateText.checkRates(perSecond);
    }

    @Override
    public double perSecondAt(double seconds) {
      return perSecond;
    }

    @Override
    public double recordsBy(double seconds) {
      return perSecond * seconds;
    }

    @Override
    public String toString() {
      return RateText.of(perSecond);
    }
  }

  /** One rate until a given time, and another from then on. */
  record Step(double before, double after, Duration at) implements Rate {
    public Step {
      RateText.checkRates(before, after);
      checkArgument(!at.isNegative(), "A step cannot come before the start.");
    }

    @Override
    public double perSecondAt(double seconds) {
      return seconds < secondsOf(at) ? before : after;
    }

    @Override
    public double recordsBy(double seconds) {
      double early = Math.min(seconds, secondsOf(at));
      return before * early + after * (seconds - early);
    }

    @Override
    public String toString() {
      return RateText.of("step", before, after, at);
    }
  }

  /** A wave that starts at {@code low} and reaches {@code high} after half a period. */
  record Sine(double low, double high, Duration period) implements Rate {
    public Sine {
      checkWave(low, high, period);
    }

    @Override
    public double perSecondAt(double seconds) {
      return (low + high) / 2 - (high - low) / 2 * StrictMath.cos(radiansPerSecond() * seconds);
    }

    @Override
    public double recordsBy(double seconds) {
      double swing = StrictMath.sin(radiansPerSecond() * seconds) / radiansPerSecond();
      return (low + high) / 2 * seconds - (high - low) / 2 * swing;
    }

    private double radiansPerSecond() {
      return 2 * Math.PI / secondsOf(period);
    }

    @Override
    public String toString() {
      return RateText.of("sine", low, high, period);
    }
  }

  /** A straight climb from {@code low} to {@code high} that starts again every period. */
  record Sawtooth(double low, double high, Duration period) implements Rate {
    public Sawtooth {
      checkWave(low, high, period);
    }

    @Override
    public double perSecondAt(double seconds) {
      return low + (high - low) * (seconds % secondsOf(period)) / secondsOf(period);
    }

    @Override
    public double recordsBy(double seconds) {
      double intoTooth = seconds % secondsOf(period);
      double wholeTeeth = (seconds - intoTooth) * (low + high) / 2;
      return wholeTeeth + intoTooth * (low + perSecondAt(seconds)) / 2;
    }

    @Override
    public String toString() {
      return RateText.of("sawtooth", low, high, period);
    }
  }

  private static void checkWave(double low, double high, Duration period) {
    RateText.checkRates(low, high);
    checkArgument(period.toMillis() > 0, "A period must be at least 1ms.");
  }

  private static double secondsOf(Duration time) {
    return time.toMillis() / 1000.0;
  }
}
