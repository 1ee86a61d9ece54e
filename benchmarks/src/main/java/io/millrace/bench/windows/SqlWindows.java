package io.millrace.bench.windows;

import java.time.Duration;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.data.RowData;

/** Sum and maximum in Flink SQL, read in its internal row format to spare it a conversion. */
final class SqlWindows {
  private SqlWindows() {}

  static <T> DataStream<Result> of(Workload workload, DataStream<T> events, Shape<T, ?> shape) {
    StreamTableEnvironment tables = StreamTableEnvironment.create(events.getExecutionEnvironment());
    tables.getConfig().set("table.local-time-zone", "UTC");
    tables.createTemporaryView(
        "events",
        events,
        Schema.newBuilder()
            .columnByMetadata("rowtime", "TIMESTAMP_LTZ(3)")
            .watermark("rowtime", "SOURCE_WATERMARK()")
            .build());
    String windows =
        workload.size.equals(workload.slide)
            ? "TUMBLE(TABLE events, DESCRIPTOR(rowtime), %s)".formatted(interval(workload.size))
            : "HOP(TABLE events, DESCRIPTOR(rowtime), %s, %s)"
                .formatted(interval(workload.slide), interval(workload.size));
    Table totals =
        tables.sqlQuery(
            """
            SELECT %1$s, window_end, SUM(%2$s), MAX(%2$s) FROM TABLE(%3$s)
            GROUP BY %1$s, window_start, window_end
            """
                .formatted(shape.keyField(), shape.valueField(), windows));
    boolean textKeys = shape.keyType().equals(Types.STRING);
    return tables
        .<RowData>toDataStream(
            totals, totals.getResolvedSchema().toPhysicalRowDataType().toInternal())
        .map(
            row ->
                Result.of(
                    textKeys ? row.getString(0).toString() : row.getLong(0),
                    row.getTimestamp(1, 3).getMillisecond(),
                    row.getLong(2),
                    row.getLong(3)),
            Types.POJO(Result.class));
  }

  private static String interval(Duration time) {
    return "INTERVAL '%d' SECOND(3)".formatted(time.toSeconds());
  }
}
