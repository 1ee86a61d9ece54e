package io.millrace.testbed;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Stands before a JobManager on loopback, notes each request, and can misbehave. */
public final class RecordingProxy implements AutoCloseable {
  /** How the proxy treats a request. */
  public enum Mood {
    FORWARD,
    SERVER_ERROR,
    STALL_IN_BODY,
    /** Forwards it, and holds the reply back for {@link #DELAY}. */
    SLOW,
    /** Forwards it, and hangs up halfway through the reply. */
    TRUNCATE
  }

  public static final Duration DELAY = Duration.ofSeconds(3);

  public final List<String> requests = new CopyOnWriteArrayList<>();
  public volatile Mood mood = Mood.FORWARD;
  public volatile UnaryOperator<String> rewrite = UnaryOperator.identity();

  /** Is asked before a request is forwarded. One that it refuses gets a server error. */
  public volatile Predicate<String> admits = request -> true;

  /** Is told of a request that the JobManager has answered, before the reply is passed on. */
  public volatile Consumer<String> onAnswered = request -> {};

  private final URI target;
  private final AtomicInteger held = new AtomicInteger();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;

  public RecordingProxy(URI target) throws IOException {
    this.target = target;
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::answer);
    server.setExecutor(threads);
    server.start();
  }

  public URI address() {
    return URI.create("http://127.0.0.1:" + server.getAddress().getPort());
  }

  public boolean holdsAReply() {
    return held.get() > 0;
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }

  private void answer(HttpExchange exchange) throws IOException {
    String request = exchange.getRequestMethod() + " " + exchange.getRequestURI();
    requests.add(request);
    switch (admits.test(request) ? mood : Mood.SERVER_ERROR) {
      case FORWARD, SLOW, TRUNCATE -> {
        HttpResponse<String> response = forward(exchange);
        onAnswered.accept(request);
        reply(exchange, response);
      }
      case SERVER_ERROR -> exchange.sendResponseHeaders(503, -1);
      case STALL_IN_BODY -> {
        exchange.sendResponseHeaders(200, 1000);
        exchange.getResponseBody().flush();
      }
    }
  }

  private HttpResponse<String> forward(HttpExchange exchange) throws IOException {
    HttpRequest request =
        HttpRequest.newBuilder(target.resolve(exchange.getRequestURI()))
            .method(
                exchange.getRequestMethod(),
                BodyPublishers.ofByteArray(exchange.getRequestBody().readAllBytes()))
            .build();
    return Http.CLIENT.sendAsync(request, BodyHandlers.ofString()).join();
  }

  private void reply(HttpExchange exchange, HttpResponse<String> response) throws IOException {
    if (mood == Mood.SLOW) {
      held.incrementAndGet();
      LockSupport.parkNanos(DELAY.toNanos());
      held.decrementAndGet();
    }
    byte[] body = rewrite.apply(response.body()).getBytes(UTF_8);
    exchange.sendResponseHeaders(response.statusCode(), body.length);
    exchange
        .getResponseBody()
        .write(body, 0, mood == Mood.TRUNCATE ? body.length / 2 : body.length);
    exchange.getResponseBody().flush();
    // After too few bytes this throws, which makes the server drop the connection.
    exchange.getResponseBody().close();
  }
}
