package io.millrace.flink;

import static io.millrace.error.Futures.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.millrace.error.BadInput;
import io.millrace.error.Failure;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** JSON requests to one JobManager: concurrent up to a limit, and each with a time-out. */
final class Rest {
  /** Flink answers on four threads by default, so more at once would only queue there. */
  private static final int CONCURRENT = 8;

  private static final ObjectMapper JSON = new ObjectMapper();

  private final Endpoint endpoint;
  private final Duration timeout;
  private final HttpClient http;
  private final Executor requests;

  /** A request that got no usable answer. The message completes "The cluster ...". */
  static final class NoAnswer extends RuntimeException {
    static final String CHECK_ADDRESS =
        "give the JobManager's REST address, such as http://localhost:8081";

    private final String remedy;

    NoAnswer(String what, @Nullable Throwable cause) {
      this(what, CHECK_ADDRESS, cause);
    }

    NoAnswer(String what, String remedy, @Nullable Throwable cause) {
      super(what, cause);
      this.remedy = remedy;
    }

    String remedy() {
      return remedy;
    }
  }

  Rest(Endpoint endpoint, Duration timeout) {
    this.endpoint = endpoint;
    this.timeout = timeout;
    HttpClient.Builder client =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NEVER)
            .connectTimeout(timeout);
    endpoint.caFile().map(Endpoint::trusting).ifPresent(client::sslContext);
    http = client.build();
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            CONCURRENT, CONCURRENT, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>(), Rest::daemon);
    pool.allowCoreThreadTimeOut(true);
    requests = pool;
  }

  /** A missing node stands for 404, by which Flink says that something is off or gone. */
  CompletableFuture<JsonNode> get(String path) {
    long askedAt = System.nanoTime();
    return CompletableFuture.supplyAsync(
        () -> {
          // Behind requests that all time out, a long queue would take its length times as long.
          if (System.nanoTime() - askedAt > 2 * timeout.toNanos()) {
            throw timedOut(null);
          }
          return send(request(path).GET().build());
        },
        requests);
  }

  JsonNode getNow(String path) {
    return await(get(path));
  }

  JsonNode send(String method, String path, JsonNode body) {
    return send(
        request(path)
            .header("Content-Type", "application/json")
            .method(method, BodyPublishers.ofString(body.toString()))
            .build());
  }

  private HttpRequest.Builder request(String path) {
    HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(endpoint.address() + path));
    try {
      endpoint.credentials().ifPresent(it -> request.header("Authorization", it.authorization()));
    } catch (BadInput e) {
      throw new NoAnswer("is not asked (" + Failure.lineOf(e) + ")", "put the secret back", e);
    }
    return request;
  }

  private JsonNode send(HttpRequest request) {
    // The client's own time-out ends with the headers, and would not catch a body that stalls.
    CompletableFuture<HttpResponse<byte[]>> exchange =
        http.sendAsync(request, BodyHandlers.ofByteArray());
    try {
      return parse(exchange.get(timeout.toMillis(), TimeUnit.MILLISECONDS));
    } catch (TimeoutException e) {
      exchange.cancel(true);
      throw timedOut(e);
    } catch (ExecutionException e) {
      throw failed(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new NoAnswer("was not waited for", e);
    }
  }

  private static NoAnswer failed(ExecutionException error) {
    if (error.getCause() instanceof ConnectException) {
      return new NoAnswer("cannot be reached", error);
    } else if (error.getCause() instanceof SSLException) {
      return new NoAnswer(
          "is not trusted over TLS (" + Failure.rootOf(error) + ")",
          "give its CA with --ca-file, and the host name that its certificate has",
          error);
    }
    return new NoAnswer("does not answer (" + Failure.rootOf(error) + ")", error);
  }

  /** Error bodies are not passed on: they hold stack traces, and those can hold secrets. */
  private static JsonNode parse(HttpResponse<byte[]> response) {
    if (response.statusCode() == 404) {
      return MissingNode.getInstance();
    } else if (response.statusCode() == 401 || response.statusCode() == 403) {
      throw new NoAnswer(
          "refuses access with HTTP status " + response.statusCode(),
          "check its --token-file, or its --user and --password-file",
          null);
    } else if (response.statusCode() / 100 != 2) {
      throw new NoAnswer("answers with HTTP status " + response.statusCode(), null);
    }
    try {
      return JSON.readValue(response.body(), JsonNode.class);
    } catch (IOException e) {
      throw new NoAnswer("answers with something that is not Flink's JSON", null);
    }
  }

  private NoAnswer timedOut(@Nullable Throwable cause) {
    return new NoAnswer("does not answer within " + timeout.toSeconds() + " s", cause);
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "millrace-rest");
    thread.setDaemon(true);
    return thread;
  }
}
