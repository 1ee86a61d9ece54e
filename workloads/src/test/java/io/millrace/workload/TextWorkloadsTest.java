package io.millrace.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.millrace.workload.load.Event;
import io.millrace.workload.load.Keys;
import io.millrace.workload.load.Load;
import io.millrace.workload.load.Rate;
import io.millrace.workload.text.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.flink.runtime.jobgraph.JobVertex;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextWorkloadsTest {
  private static final int RECORDS = 200;
  private static final String PROSE =
      "The mill, the race and the wheel!\r\nWater? A wheel turns it.";
  private static final List<String> SENTENCES =
      List.of("the mill the race and the wheel", "water", "a wheel turns it");

  private static List<Event> events;
  private static List<Event> secondSource;

  @TempDir private Path folder;

  @BeforeAll
  static void drawTheKeys() throws Exception {
    events = events(0);
    secondSource = events(1);
  }

  @Test
  void grepCountCountsEachKeywordAndASecondRunChangesNothing() throws Exception {
    Map<String, Long> counts = new HashMap<>();
    events.forEach(event -> words(event).forEach(word -> counts.merge(word, 1L, Long::sum)));
    Map<String, String> expected =
        Map.of("the", counts.get("the").toString(), "wheel", counts.get("wheel").toString());

    assertThat(run("grep-count", "--keywords", "The,wheel,absent")).isEqualTo(expected);
    assertThat(run("grep-count", "--keywords", "The,wheel,absent")).isEqualTo(expected);
  }

  @Test
  void gemmSumsEachSentencesProduct() throws Exception {
    assertThat(run("gemm", "--size", "5", "--parallelism", "gemm=3"))
        .isEqualTo(bySequence(words -> sumOfProduct(words, 5)));
  }

  @Test
  void uniqueSortStoresTheDistinctWordsOfBothSources() throws Exception {
    Map<String, String> expected = new HashMap<>();
    events.forEach(it -> expected.put("" + 2 * it.sequence(), distinctAndSorted(it)));
    secondSource.forEach(it -> expected.put("" + (2 * it.sequence() + 1), distinctAndSorted(it)));

    assertThat(run("unique-sort")).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"speed-of-light, --emit-stages=3", "speed-of-light-sleep, --sleep=1ms"})
  void everySentenceComesThroughTheChainWhole(String workload, String option) throws Exception {
    assertThat(run(workload, option, "--by-key"))
        .isEqualTo(bySequence(words -> String.join(" ", words).length()));
  }

  @Test
  void eachStageIsAVertexWithItsOwnParallelism() {
    StreamExecutionEnvironment job = StreamExecutionEnvironment.createLocalEnvironment(2);
    Workloads.define(job, "grep-count", "--parallelism", "sentences=1,count=4,store=3");

    assertThat(job.getStreamGraph().getJobGraph().getVerticesSortedTopologicallyFromSources())
        .extracting(JobVertex::getParallelism)
        .containsExactly(1, 2, 2, 4, 3);
  }

  @Test
  void generatedSentencesKeepToTheirLimits() {
    Text text = Text.generated(new Text.Limit(60, 119));

    assertThat(IntStream.range(0, 500).mapToObj(text::sentence))
        .allSatisfy(sentence -> assertThat(sentence).hasSizeBetween(100, 119))
        .doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          gemm --parallelism gem=2     | no stage 'gem'; choose from: sentences, matrix-a
          gemm --parallelism gemm=0    | gemm must be at least 1
          gemm --size 0                | from 1 to 4096 rows
          gemm --text absent.txt       | absent.txt cannot be read
          speed-of-light --words 0     | from 1 to 1000 words
          """)
  void aBadArgumentIsExplained(String line, String explanation) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Workloads.main(line.split(" ")))
        .withMessageContaining(explanation);
  }

  private Map<String, String> run(String workload, String... options) throws Exception {
    Path text = Files.writeString(folder.resolve("text.txt"), PROSE);
    Path out = folder.resolve("results.db");
    List<String> all = new ArrayList<>(List.of(options));
    all.addAll(List.of("--text=" + text, "--out=" + out, "--records=" + RECORDS));
    all.addAll(List.of("--rate=5000", "--keys=50", "--zipf=1"));
    StreamExecutionEnvironment job = StreamExecutionEnvironment.createLocalEnvironment(2);
    Workloads.define(job, workload, all.toArray(String[]::new));
    job.execute();

    Map<String, String> table = new HashMap<>();
    try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + out);
        ResultSet rows =
            database
                .createStatement()
                .executeQuery("SELECT * FROM " + workload.replace('-', '_'))) {
      while (rows.next()) {
        assertThat(table.put(rows.getString(1), rows.getString(2))).isNull();
      }
    }
    return table;
  }

  private static List<Event> events(long seed) throws Exception {
    return Load.of(new Rate.Constant(5000))
        .withKeys(new Keys.Zipf(50, 1))
        .withRecords(RECORDS)
        .withSeed(seed)
        .addTo(StreamExecutionEnvironment.createLocalEnvironment(1), "events")
        .executeAndCollect(RECORDS);
  }

  private static List<String> words(Event event) {
    return List.of(SENTENCES.get(event.key() % SENTENCES.size()).split(" "));
  }

  private static String distinctAndSorted(Event event) {
    return String.join(" ", new TreeSet<>(words(event)));
  }

  private static Map<String, String> bySequence(Function<List<String>, Object> value) {
    Map<String, String> rows = new HashMap<>();
    events.forEach(it -> rows.put("" + it.sequence(), value.apply(words(it)).toString()));
    return rows;
  }

  /** Each step to a next word meets each pair of words that begins on that word's line. */
  private static long sumOfProduct(List<String> words, int size) {
    long sum = 0;
    for (int next = 1; next < words.size(); next++) {
      for (int first = 0; first < words.size(); first++) {
        int apart = words.get(next).hashCode() % size - words.get(first).hashCode() % size;
        sum += apart % size == 0 ? words.size() - 1 - first : 0;
      }
    }
    return sum;
  }
}
