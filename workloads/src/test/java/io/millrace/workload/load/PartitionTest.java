package io.millrace.workload.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.util.HexFormat;
import org.junit.jupiter.api.Test;

class PartitionTest {
  private static final byte[] VERSION_1 =
      HexFormat.of().parseHex("00000002" + "00000007" + "00000000000003e8" + "0000000000000005");

  @Test
  void theBacklogFollowsTheClockAndEndsWithTheLoad() {
    Timetable timetable = new Timetable(Load.of(new Rate.Constant(10)).withRecords(30));
    Cursor cursor = new Cursor(new Partition(1, 3, 5_000, 0), timetable);

    assertThat(cursor.backlog(4_000)).isZero();
    assertThat(cursor.backlog(6_000)).as("records 1, 4, 7 and 10").isEqualTo(4);
    assertThat(cursor.take().dueMillis()).isEqualTo(5_100);
    assertThat(cursor.backlog(6_000)).isEqualTo(3);
    assertThat(cursor.backlog(60_000)).isEqualTo(9);
  }

  @Test
  void stateOfVersion1IsRead() throws Exception {
    assertThat(new PartitionFormat.Single().deserialize(1, VERSION_1))
        .isEqualTo(new Partition(2, 7, 1_000, 5));
  }

  @Test
  void stateOfALaterVersionIsRefused() {
    assertThatIOException()
        .isThrownBy(() -> new PartitionFormat().deserialize(2, VERSION_1))
        .withMessageContaining("newer workloads jar");
  }
}
