package io.millrace.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.error.BadInput;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GateTest {
  private static final String TOKEN = "0123456789abcdef:x";
  private static final String BEARER = "Authorization: Bearer " + TOKEN;

  private static Site open;
  private static Site locked;

  @BeforeAll
  static void start(@TempDir Path first, @TempDir Path second) {
    open = new Site(first);
    locked = new Site(second, Optional.of(new Token(TOKEN + "\n", "a test")), "Millrace.Example");
  }

  @AfterAll
  static void stop() {
    open.close();
    locked.close();
  }

  @ParameterizedTest
  @CsvSource({
    "localhost:9000,            200, 200",
    "LOCALHOST,                 200, 200",
    "127.0.0.1,                 200, 200",
    "[::1]:9000,                200, 200",
    "192.0.2.7:8642,            403, 200",
    "millrace.example,          403, 200",
    "other.example,             403, 403",
    "localhost.other.example,   403, 403",
    "127.0.0.1.other.example,   403, 403"
  })
  void onlyItsOwnHostNamesAreServed(String host, int withoutToken, int withToken) throws Exception {
    assertThat(open.get("/api/overview", "Host: " + host).status()).isEqualTo(withoutToken);
    assertThat(locked.get("/api/overview", "Host: " + host, BEARER).status()).isEqualTo(withToken);
  }

  @ParameterizedTest
  @ValueSource(strings = {"/", "/assets/main.js", "/api/overview", "/metrics"})
  void aTokenIsAskedForEverywhere(String path) throws Exception {
    Reply refusal = locked.get(path);

    assertThat(refusal.status()).isEqualTo(401);
    assertThat(refusal.headers()).contains("WWW-Authenticate: Basic");
    assertThat(locked.get(path, BEARER).status()).isEqualTo(200);
    assertThat(locked.get(path, basic("anyone:" + TOKEN)).status()).isEqualTo(200);
  }

  @Test
  void aWrongOrMalformedTokenIsRefused() throws Exception {
    List<String> wrong =
        List.of(
            BEARER + "x",
            "Authorization: Bearer",
            "Authorization: Basic %%%",
            basic("me:"),
            basic("nothing"));

    for (String header : wrong) {
      Reply reply = locked.get("/", header);
      assertThat(reply.status()).as(header).isEqualTo(401);
      assertThat(reply.toString()).doesNotContain(TOKEN);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"POST", "PUT", "PATCH", "DELETE"})
  void nothingButReadingIsAllowed(String method) throws Exception {
    assertThat(Reply.of(open.url(), method + " /api/overview", "Content-Length: 0").status())
        .isEqualTo(405);
  }

  @Test
  void aProbeNeedsNoTokenAndNoHostName() throws Exception {
    assertThat(locked.get("/health", "Host: 192.0.2.7:8642").status()).isEqualTo(200);
    assertThat(open.get("/health", "Host: other.example").status()).isEqualTo(200);
  }

  @Test
  void anAddressBeyondLoopbackNeedsAToken() throws Exception {
    InetAddress everywhere = InetAddress.getByAddress(new byte[4]);

    assertThatThrownBy(() -> new Gate(everywhere, Optional.empty(), Set.of()))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("MILLRACE_DASHBOARD_TOKEN");
  }

  private static String basic(String credentials) {
    return "Authorization: Basic "
        + Base64.getEncoder().encodeToString(credentials.getBytes(UTF_8));
  }
}
