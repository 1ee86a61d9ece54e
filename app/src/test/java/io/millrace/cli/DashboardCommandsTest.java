package io.millrace.cli;

import static io.millrace.testbed.Patience.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.millrace.store.Store;
import io.millrace.testbed.Jvms;
import io.millrace.web.Browser;
import io.millrace.web.Recorded;
import io.millrace.web.Reply;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DashboardCommandsTest {
  private static final String TOKEN = "0123456789abcdef";

  @TempDir private static Path folder;
  private static Path store;

  @BeforeAll
  static void record() {
    store = folder.resolve("millrace.db");
    try (Store opened = Store.open(store.toString())) {
      Recorded.chain().into(opened, "orders");
      Recorded.chain().overloaded().into(opened, "clicks");
    }
  }

  @Test
  void serveGivesWhatTheCommandsGiveAndNeverPrintsItsToken() throws Exception {
    Files.writeString(folder.resolve("token"), TOKEN + "\n");
    String bearer = "Authorization: Bearer " + TOKEN;
    try (Launched serve =
        new Launched(folder, "serve", "--port", "0", "--dashboard-token-file", "token")) {
      URI url = addressOf(serve);

      assertThat(Reply.of(url, "GET /").status()).isEqualTo(401);
      assertThat(
              Reply.of(url, "GET /api/jobs/1/outlook?rate=2x&parallelism=lookup%3D9", bearer)
                  .json())
          .isEqualTo(
              onStore("predict --job orders --rate 2x --parallelism lookup=9 --slo 30s --json")
                  .json());
      JsonNode diagnosis = onStore("diagnose --job clicks --json").json().at("/jobs/0");
      assertThat(diagnosis.path("findings")).isNotEmpty();
      assertThat(Reply.of(url, "GET /api/jobs/2", bearer).json().path("diagnosis"))
          .isEqualTo(diagnosis);

      Invocation ended = serve.terminate();
      assertThat(ended.status()).isZero();
      assertThat(ended.out() + ended.err()).doesNotContain(TOKEN);
    }
  }

  @Test
  void aTakenPortStopsServeButNotTheAutopilot() throws Exception {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Launched demo =
            new Launched(
                folder, "demo", "--store", "demo.db", "--port", "" + taken.getLocalPort())) {
      onStore("serve --port " + taken.getLocalPort())
          .assertRefused(1, "cannot listen", "another --port");

      URI url = addressOf(demo);
      demo.awaitOutput("is taken");
      eventually()
          .until(() -> Reply.of(url, "GET /health").json().at("/jobs/running").asInt() == 1);
      eventually()
          .until(() -> Reply.of(url, "GET /api/overview").json().at("/jobs/0/rate").asDouble() > 0);
      assertThat(demo.terminate().status()).isZero();
    }
  }

  @Test
  void badOptionsAreRefused() throws Exception {
    Path weak = Files.writeString(folder.resolve("weak"), "hunter2");

    onStore("serve --bind 0.0.0.0 --port 0 --for 1s").assertRefused(2, "MILLRACE_DASHBOARD_TOKEN");
    onStore("serve --port 70000").assertRefused(2, "--port");
    onStore("serve --port 0 --for 1s --dashboard-token-file " + weak).assertRefused(2, "16 to");
    assertThat(onStore("serve --dashboard-token-file " + TOKEN).err())
        .contains("cannot be read")
        .doesNotContain(TOKEN);
    onStore("report --out " + store).assertRefused(2, "would be lost");
    onStore("report --out " + folder.resolve("absent/report.html"))
        .assertRefused(2, "a folder that exists");
  }

  @Test
  void reportsOfAStoreAReplayAndAnEvaluationOpenWithNoServer() throws Exception {
    Path file = folder.resolve("report.html");
    Path table = folder.resolve("table.csv");
    Files.writeString(
        table,
        IntStream.range(1, 30)
            .mapToObj(it -> it + "," + 3 * it)
            .collect(joining("\n", "rate,delay\n", "")));
    try (Browser browser = new Browser()) {
      assertThat(onStore("report --json --job orders --out " + file).json().path("jobs").asInt())
          .isEqualTo(1);
      browser.open(file.toUri() + "#/jobs/1");
      browser.awaitText("#decisions", "Helped");
      browser.find("#what-if .segments :last-child").click();
      browser.awaitText("#what-if", "Overloaded");
      assertThat(browser.complaints()).isEmpty();

      JsonNode replay = onStore("replay --job orders --slo 30s --json --report " + file).json();
      browser.open(file.toUri());
      browser.awaitText(
          "main", "Replay of orders", "hindsight", replay.at("/policies/0/rescales") + " rescale");
      assertThat(browser.complaints()).isEmpty();

      JsonNode evaluation =
          Invocation.of(
                  "evaluate", "--table", table, "--target", "delay", "--json", "--report", file)
              .json();
      browser.open(file.toUri());
      browser.awaitText(
          "#models", evaluation.path("models").findValuesAsText("model").toArray(String[]::new));
      assertThat(browser.complaints()).isEmpty();
    }
  }

  @Test
  void helpLoadsNoServer() throws Exception {
    ProcessBuilder help = Jvms.of(Millrace.class, "watch", "--help").redirectErrorStream(true);
    help.command().add(1, "-Xlog:class+load");

    List<String> lines = help.start().inputReader(UTF_8).lines().toList();

    assertThat(lines).anyMatch(it -> it.contains("io.millrace.cli.dashboard.ServeCommand"));
    assertThat(lines.stream().filter(it -> it.matches(".*(millrace\\.web|javalin|jetty).*")))
        .isEmpty();
  }

  private static URI addressOf(Launched command) throws IOException {
    command.awaitOutput("The dashboard is at ");
    return URI.create(command.output().replaceAll("(?s).*The dashboard is at (\\S+).*", "$1"));
  }

  private static Invocation onStore(String line) {
    return Invocation.of((Object[]) (line + " --store " + store).split(" "));
  }
}
