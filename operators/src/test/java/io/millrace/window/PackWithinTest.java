package io.millrace.window;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.agent.Controller;
import io.millrace.agent.Golden;
import io.millrace.pack.PackingStatus;
import io.millrace.pack.Threshold;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.util.OperatorSnapshotUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Controllers in the operator. */
class PackWithinTest {
  private static final Kind<Tuple3<Long, Long, String>, Long> KIND = Kind.TUPLE;
  private static final Duration BOUND = Duration.ofHours(1);
  private static final int OUT_OF_MEMORY = 3;

  @Test
  void underALooseBoundTheDefaultPacksEverything() throws Exception {
    Rig rig = new Rig(Usage.APPLY.on(windows().packWithin(BOUND), KIND));

    fill(rig);

    assertThat(rig.gauge("windowUnpackedShare")).isZero();
    assertThat(rig.gauge("windowPackAfterMs")).isZero();
    assertThat(rig.gauge("windowControllerTimeMs")).isPositive();
    rig.close();
  }

  @ParameterizedTest
  @CsvSource({"1, 3", "3, 2"})
  void everySubtaskResumesWithItsControllersStateAfterARescale(int from, int to) throws Exception {
    Rig before = new Rig(under(new Counting()), Backend.HEAP, false, from, null);
    fill(before);
    double each = before.gauge("windowPackAfterMs") / from;
    Rig after = new Rig(under(new Counting()), Backend.HEAP, false, to, before.savepoint());

    assertThat(after.gauge("windowPackAfterMs")).isEqualTo(to * (each + 1));
    before.close();
    after.close();
  }

  @Test
  void formatOneOpensWhole() throws Exception {
    Path file = Golden.file("format-1-controlled.state", PackWithinTest::save);
    Rig.Saved saved = new Rig.Saved(OperatorSnapshotUtil.readStateHandle(file.toString()), 1);
    Rig restored = new Rig(under(Controller.feedback()), Backend.HEAP, false, 2, saved);
    Rig unpacked = new Rig(Usage.APPLY.on(windows(), KIND), Backend.HEAP, false, 1, saved);

    assertThat(restored.gauge("windowPackAfterMs")).isEqualTo(2 * 370_000);
    restored.watermark(Long.MAX_VALUE);
    unpacked.watermark(Long.MAX_VALUE);
    assertThat(restored.takeOutput())
        .hasSize(10)
        .containsExactlyInAnyOrderElementsOf(unpacked.takeOutput());
    restored.close();
    unpacked.close();
  }

  @Test
  void theGuardSavesAHeapThatItsControllerWouldFill() throws Exception {
    assertThat(inASmallHeap("unguarded")).isEqualTo(OUT_OF_MEMORY);
    assertThat(inASmallHeap("guarded")).isZero();
  }

  /** Adds 100 MB of records and fires, while D is asked to be such that nothing is packed. */
  public static void main(String[] mode) throws Exception {
    TimeWindows<Tuple3<Long, Long, String>, Long> windows =
        mode[0].equals("guarded")
            ? windows().packWithin(BOUND, Controller.fixed(1))
            : windows().packAfter(Threshold.NEVER);
    Rig rig = new Rig(windows.evaluate(List::size, Types.INT, new Usage.Show<>()));
    for (int i = 0; i < 800_000; i++) {
      rig.record(Tuple3.of(i / 200L, (long) i, new String(new char[] {'x'})), 0);
    }
    rig.watermark(600_000);
    System.exit(rig.takeOutput().size() == 4000 ? 0 : 1);
  }

  private static int inASmallHeap(String mode) throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    return new ProcessBuilder(
            java,
            "-Xmx80m",
            "-XX:+ExitOnOutOfMemoryError",
            "-cp",
            System.getProperty("java.class.path"),
            PackWithinTest.class.getName(),
            mode)
        .redirectErrorStream(true)
        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
        .start()
        .waitFor();
  }

  private static void save(Path file) throws Exception {
    Rig rig = new Rig(under(Controller.fixed(0.37)));
    fill(rig);
    OperatorSnapshotUtil.writeStateHandle(rig.beginSnapshot().call().state(), file.toString());
    rig.close();
  }

  private static void fill(Rig rig) throws Exception {
    for (int i = 0; i < 50; i++) {
      rig.record(KIND.maker().make(i % 5, i), i);
    }
    rig.watermark(100);
  }

  private static DataStream<String> under(Controller controller) {
    return Usage.APPLY.on(windows().packWithin(BOUND, controller), KIND);
  }

  private static TimeWindows<Tuple3<Long, Long, String>, Long> windows() {
    return Windows.sliding(KIND.stream(), ofSeconds(1000), ofSeconds(500));
  }

  /** Its D is the number of times that it has been asked. */
  private static final class Counting implements Controller {
    private int asked;

    @Override
    public Duration propose(PackingStatus status, Duration bound) {
      return ofMillis(++asked);
    }

    @Override
    public void save(DataOutput out) throws IOException {
      out.writeInt(asked);
    }

    @Override
    public void restore(DataInput in) throws IOException {
      asked = in.readInt();
    }
  }
}
