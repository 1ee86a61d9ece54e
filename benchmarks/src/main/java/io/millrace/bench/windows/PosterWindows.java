package io.millrace.bench.windows;

import io.millrace.workload.linearroad.Report;
import io.millrace.workload.linearroad.Stops;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.xerial.snappy.Snappy;

/**
 * The method of Liu and Gulisano's poster (ICPE 2025) with everything packed: one window per key,
 * through Java serialization and Snappy, unpacked and repacked for each record and at each slide.
 * It gets the leanest setting: a plain map, no timers, no checkpoints and input in order.
 */
final class PosterWindows extends AbstractStreamOperator<Result>
    implements OneInputStreamOperator<Report, Result> {
  private final Map<Integer, byte[]> windows = new HashMap<>();
  private long nextEnd = Script.START / Stops.SLIDE.toMillis() * Stops.SLIDE.toMillis();

  @Override
  public void processElement(StreamRecord<Report> element) throws Exception {
    Report report = element.getValue();
    byte[] packed = windows.get(report.vehicle);
    List<Report> reports = packed == null ? new ArrayList<>() : unpack(packed);
    reports.add(report);
    windows.put(report.vehicle, pack(reports));
  }

  @Override
  public void processWatermark(Watermark mark) throws Exception {
    while (nextEnd + Stops.SLIDE.toMillis() - 1 <= mark.getTimestamp()) {
      nextEnd += Stops.SLIDE.toMillis();
      slide(nextEnd);
    }
    super.processWatermark(mark);
  }

  private void slide(long end) throws IOException, ClassNotFoundException {
    long nextStart = end + Stops.SLIDE.toMillis() - Stops.SIZE.toMillis();
    for (var entries = windows.entrySet().iterator(); entries.hasNext(); ) {
      Map.Entry<Integer, byte[]> entry = entries.next();
      List<Report> reports = unpack(entry.getValue());
      Result result = Result.of(entry.getKey(), end, Stops.countIn(reports), 0);
      output.collect(new StreamRecord<>(result, end - 1));
      reports.removeIf(report -> 1000L * report.time < nextStart);
      if (reports.isEmpty()) {
        entries.remove();
      } else {
        entry.setValue(pack(reports));
      }
    }
  }

  private static byte[] pack(List<Report> reports) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(1024);
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(reports);
    }
    return Snappy.compress(bytes.toByteArray());
  }

  @SuppressWarnings("unchecked") // Only pack() writes these bytes.
  private static List<Report> unpack(byte[] packed) throws IOException, ClassNotFoundException {
    try (var in = new ObjectInputStream(new ByteArrayInputStream(Snappy.uncompress(packed)))) {
      return (List<Report>) in.readObject();
    }
  }
}
