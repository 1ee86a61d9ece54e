package io.millrace.bench.commands;

import java.util.Arrays;

/** Times work by the wall clock. Work that fails has no time, and so misses its target. */
final class Stopwatch {
  interface Work {
    void run() throws Exception;
  }

  private Stopwatch() {}

  static double seconds(Work work) {
    long start = System.nanoTime();
    try {
      work.run();
    } catch (Exception e) {
      System.err.println(e);
      return Double.NaN;
    }
    return (double) (System.nanoTime() - start) / 1e9;
  }

  static double median(int runs, Work work) {
    double[] seconds = new double[runs];
    Arrays.setAll(seconds, run -> seconds(work));
    Arrays.sort(seconds);
    return Double.isNaN(seconds[runs - 1]) ? Double.NaN : seconds[runs / 2];
  }
}
