package io.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.millrace.cli.options.Durations;
import io.millrace.jobs.UserJobs;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each mistake gets one sentence and the documented exit status. */
class BadInputTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"2", "soon", "0s", "-1s", "2 fortnights", "999999999d"})
  void aBadDuration(String duration) {
    Invocation.of("demo", "--slo=" + duration).assertRefused(2, "--slo", "such as 500ms");
  }

  @ParameterizedTest
  @CsvSource({"500ms, PT0.5S", "1.5s, PT1.5S", "10m, PT10M", "2 min, PT2M", "1H, PT1H", "7d, P7D"})
  void aGoodDuration(String text, Duration duration) {
    assertThat(Durations.parse(text)).isEqualTo(duration);
  }

  @Test
  void aMisspeltCommandOrPolicy() {
    Invocation.of("wach").assertRefused(2, "did you mean 'watch'?");
    Invocation.of("demo", "--policy", "magic").assertRefused(2, "no policy 'magic'", "choose from");
  }

  @Test
  void aUrlThatIsNoneOrHoldsAPassword() {
    Invocation.of("watch", "ftp://127.0.0.1").assertRefused(2, "is not a URL such as");
    Invocation secret = Invocation.of("watch", "http://me:hunter2@127.0.0.1:8081");
    secret.assertRefused(2, "must not hold a user name");
    assertThat(secret.err()).doesNotContain("hunter2");
  }

  @Test
  void aUrlWhereSomethingElseOrNothingAnswers() throws Exception {
    HttpServer other =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    String url = "127.0.0.1:" + other.getAddress().getPort();
    other.start();
    try {
      Invocation.of("watch", url).assertRefused(2, "is not a Flink cluster");
    } finally {
      other.stop(0);
    }
    Invocation.of("watch", url).assertRefused(2, "cannot be reached", "REST address");
  }

  @Test
  void aJarThatIsMissingOrIsNone() throws Exception {
    run(folder.resolve("gone.jar")).assertRefused(2, "neither a file nor a workload", "demo");
    run(Files.writeString(folder.resolve("text.jar"), "hello"))
        .assertRefused(2, "cannot be read as a jar");
  }

  @Test
  void aJarWithNoMainClassTheWrongOneOrNoJob() throws Exception {
    Path jar = UserJobs.jar(folder, false, "");

    run(jar).assertRefused(2, "has no main class", "--class");
    run(jar, "--class", "Jbo").assertRefused(2, "holds no class Jbo");
    run(jar, "--class", "Job").assertRefused(2, "ran no Flink job");
  }

  @Test
  void aJobThatFailsWithASecretInItsError() throws Exception {
    Path jar =
        UserJobs.jar(
            folder,
            true,
            """
            env.fromSequence(1, 9).filter(n -> { throw new IllegalStateException("hunter2 is wrong"); })
                .sinkTo(new DiscardingSink<>());
            env.execute("doomed");
            """);

    Invocation failed = run(jar, "-D", "db.password=hunter2", "-D", "restart-strategy.type=none");

    failed.assertRefused(1, "The job 'doomed' failed: ", "****** is wrong");
    assertThat(failed.err()).doesNotContain("hunter2");
  }

  @Test
  void anUnknownOperatorABadWorkloadOptionOrABadFlinkSetting() {
    run("demo", "--pin", "lokup").assertRefused(2, "no operator 'lokup'", "orders, lookup, count");
    run("demo", "--", "--rate", "fast").assertRefused(2, "--rate");
    run("demo", "-D", "taskmanager.memory.managed.size=lots")
        .assertRefused(2, "taskmanager.memory.managed.size");
  }

  @Test
  void nothingToResumeFrom() {
    run("demo", "--resume").assertRefused(2, "no savepoint or checkpoint of 'demo'");
  }

  @Test
  void aStoreThatIsNotOurs() throws Exception {
    Files.writeString(folder.resolve("store.db"), "not a database at all");

    run("demo").assertRefused(2, "cannot be used as a store");
  }

  @Test
  void verboseAddsTheStackTrace() {
    assertThat(Invocation.of("watch", "ftp://127.0.0.1", "--verbose").err())
        .contains("\tat io.millrace");
  }

  private Invocation run(Object... arguments) {
    Stream<Object> common =
        Stream.of(
            "run", "--store", folder.resolve("store.db"), "--state-dir", folder.resolve("state"));
    return Invocation.of(Stream.concat(common, Stream.of(arguments)).toArray());
  }
}
