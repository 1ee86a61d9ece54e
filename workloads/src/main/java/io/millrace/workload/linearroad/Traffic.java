package io.millrace.workload.linearroad;

import java.io.Serializable;
import org.apache.flink.util.MathUtils;

/**
 * Vehicles that report every 30 s, on trips of 5 to 30 minutes with stops and accidents. A report
 * is a function of its second and its rank within that second, so any subtask can make any of them.
 *
 * <p>A rank in one second of the 30 is a seat, which one vehicle after another takes. A higher rate
 * fills more seats. Seats come in pairs, and on one trip in fifty a pair travels together and then
 * stands at one spot for the rest of it: the benchmark's definition of an accident.
 */
public record Traffic(long seed) implements Serializable {
  public static final int REPORT_SECONDS = 30;

  private static final int FEET_PER_MILE = 5280;
  private static final int FEET_PER_REPORT_AT_1_MPH = 44;
  private static final int SEGMENTS = 100;
  private static final int TRIPS_BEFORE_IDS_REPEAT = 512;

  public Report report(int second, int rank) {
    int phase = second % REPORT_SECONDS;
    int pair = rank / 2 * REPORT_SECONDS + phase;
    int reports = 10 + draw(pair, 1, 51);
    int beat = second / REPORT_SECONDS + draw(pair, 2, reports);
    int trip = beat / reports % TRIPS_BEFORE_IDS_REPEAT;
    int step = beat % reports;

    Report report = new Report();
    report.time = second;
    report.vehicle = (rank * REPORT_SECONDS + phase) * TRIPS_BEFORE_IDS_REPEAT + trip;
    int together = ~(pair * TRIPS_BEFORE_IDS_REPEAT + trip);
    boolean crashes = draw(together, 3, 50) == 0;
    int driver = crashes ? together : report.vehicle;
    int lastMove = crashes ? reports / 2 : reports;

    int feet = draw(driver, 4, SEGMENTS / 2 * FEET_PER_MILE);
    for (int past = 0; past <= step; past++) {
      report.speed = past >= lastMove ? 0 : speed(driver, past);
      feet += report.speed * FEET_PER_REPORT_AT_1_MPH;
    }
    report.expressway = draw(driver, 5, 10);
    report.direction = draw(driver, 6, 2);
    report.lane = step == 0 ? 0 : 1 + draw(driver, 100 + Math.min(step, lastMove) / 4, 3);
    report.position = report.direction == 0 ? feet : SEGMENTS * FEET_PER_MILE - 1 - feet;
    report.segment = report.position / FEET_PER_MILE;
    return report;
  }

  /** Around the driver's usual speed, but for a stop of a minute now and then. */
  private int speed(int driver, int step) {
    boolean stops = draw(driver, 200 + step / 2, 25) == 0;
    return stops ? 0 : 30 + draw(driver, 7, 40) + draw(driver, 300 + step, 21);
  }

  /** A number below a bound that depends only on the seed, on whom it is for, and on what. */
  private int draw(int who, int what, int bound) {
    int mixed =
        MathUtils.longToIntWithBitMixing(((long) who << 16) + what + seed * 0x9E3779B97F4A7C15L);
    return (int) ((Integer.toUnsignedLong(mixed) * bound) >>> 32);
  }
}
