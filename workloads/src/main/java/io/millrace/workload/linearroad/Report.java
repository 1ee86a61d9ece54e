package io.millrace.workload.linearroad;

import java.io.Serializable;
import java.util.stream.Stream;

/** A position report, with the first nine columns of the benchmark's format. A Flink POJO. */
public final class Report implements Serializable {
  private static final int COLUMNS = 9;

  /** 0 for a position report; the benchmark's other types are queries. */
  public int type;

  /** Seconds since the start. */
  public int time;

  public int vehicle;

  /** Miles an hour. */
  public int speed;

  public int expressway;
  public int lane;

  /** 0 is eastbound, 1 westbound. */
  public int direction;

  /** The mile of the expressway. */
  public int segment;

  /** Feet from the expressway's western end. */
  public int position;

  /** Reads a line of the benchmark's data. Columns after the ninth belong to queries. */
  public static Report parse(String line) {
    int[] columns;
    try {
      columns =
          Stream.of(line.split(",", COLUMNS + 1))
              .limit(COLUMNS)
              .mapToInt(column -> Integer.parseInt(column.strip()))
              .toArray();
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(refusal(line), e);
    }
    if (columns.length < COLUMNS) {
      throw new IllegalArgumentException(refusal(line));
    }
    Report report = new Report();
    report.type = columns[0];
    report.time = columns[1];
    report.vehicle = columns[2];
    report.speed = columns[3];
    report.expressway = columns[4];
    report.lane = columns[5];
    report.direction = columns[6];
    report.segment = columns[7];
    report.position = columns[8];
    return report;
  }

  private static String refusal(String line) {
    return "'%.80s' is not a line of Linear Road data, which starts with nine whole numbers: Type,Time,VID,Spd,XWay,Lane,Dir,Seg,Pos."
        .formatted(line);
  }
}
