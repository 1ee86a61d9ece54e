package io.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/**
 * A proxy on loopback with TLS from a private CA, a path prefix, and one accepted Authorization.
 */
final class TlsProxy implements AutoCloseable {
  static final String PREFIX = "/team/flink";

  private static final String PASSWORD = "changeit";

  final Set<String> authorizations = ConcurrentHashMap.newKeySet();
  volatile String accepted;
  volatile URI redirect;

  private final URI target;
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpsServer server;

  TlsProxy(URI target, SSLContext tls, String accepted) throws IOException {
    this.target = target;
    this.accepted = accepted;
    server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setHttpsConfigurator(new HttpsConfigurator(tls));
    server.createContext(PREFIX, this::answer);
    server.setExecutor(threads);
    server.start();
  }

  /** Makes a CA, whose certificate goes to {@code ca.pem}, and has it certify 127.0.0.1. */
  static SSLContext certify(Path folder) throws Exception {
    keytool(folder, "-genkeypair -alias ca -keyalg EC -dname CN=ca -ext bc:c");
    keytool(
        folder,
        "-genkeypair -alias proxy -keyalg EC -dname CN=proxy -signer ca -ext san=ip:127.0.0.1");
    KeyStore keys =
        KeyStore.getInstance(folder.resolve("keys.p12").toFile(), PASSWORD.toCharArray());
    String ca = Base64.getMimeEncoder().encodeToString(keys.getCertificate("ca").getEncoded());
    Files.writeString(
        folder.resolve("ca.pem"),
        "-----BEGIN CERTIFICATE-----\n" + ca + "\n-----END CERTIFICATE-----\n");
    keys.deleteEntry("ca");
    KeyManagerFactory own = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    own.init(keys, PASSWORD.toCharArray());
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(own.getKeyManagers(), null, null);
    return tls;
  }

  String url() {
    return "https://127.0.0.1:" + server.getAddress().getPort() + PREFIX;
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }

  private void answer(HttpExchange exchange) throws IOException {
    String authorization = String.valueOf(exchange.getRequestHeaders().getFirst("Authorization"));
    authorizations.add(authorization);
    if (redirect != null) {
      exchange.getResponseHeaders().add("Location", redirect.toString());
      exchange.sendResponseHeaders(307, -1);
    } else if (!authorization.equals(accepted)) {
      exchange.sendResponseHeaders(401, -1);
    } else {
      URI uri = target.resolve(exchange.getRequestURI().toString().substring(PREFIX.length()));
      BodyPublisher body = BodyPublishers.ofByteArray(exchange.getRequestBody().readAllBytes());
      HttpRequest request =
          HttpRequest.newBuilder(uri).method(exchange.getRequestMethod(), body).build();
      HttpResponse<byte[]> response = http.sendAsync(request, BodyHandlers.ofByteArray()).join();
      exchange.sendResponseHeaders(response.statusCode(), response.body().length);
      exchange.getResponseBody().write(response.body());
    }
    exchange.close();
  }

  private static void keytool(Path folder, String arguments) throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    command.addAll(List.of((arguments + " -keystore keys.p12 -storepass " + PASSWORD).split(" ")));
    Process process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
  }
}
