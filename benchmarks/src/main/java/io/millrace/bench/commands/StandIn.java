package io.millrace.bench.commands;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.millrace.testbed.Child;
import io.millrace.testbed.Jvms;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.IntStream;

/** Clusters on loopback ports, in a process of their own. */
public final class StandIn implements AutoCloseable {
  private static final String READY = "ready";

  private final Child process;
  private final List<URI> addresses;

  /** The jobs are shared out evenly. */
  StandIn(int clusters, int jobs, Path folder) throws IOException {
    process =
        new Child(
            Jvms.of(StandIn.class, String.valueOf(clusters), String.valueOf(jobs / clusters)),
            folder.resolve("stand-in.log"));
    process.awaitOutput(READY);
    addresses =
        process.output().lines().filter(it -> it.startsWith("http://")).map(URI::create).toList();
  }

  List<URI> addresses() {
    return addresses;
  }

  @Override
  public void close() {
    process.close();
  }

  /** Takes the number of clusters, and of the jobs in each. */
  public static void main(String[] args) throws IOException {
    System.setProperty("sun.net.httpserver.nodelay", "true");
    int each = Integer.parseInt(args[1]);
    Instant since = Instant.now().truncatedTo(ChronoUnit.SECONDS).minus(Duration.ofDays(1));
    for (int number = 0; number < Integer.parseInt(args[0]); number++) {
      StandInCluster cluster =
          new StandInCluster(
              IntStream.range(number * each, (number + 1) * each)
                  .mapToObj(job -> SyntheticJob.asSubmitted(job, since))
                  .toList());
      HttpServer server =
          HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
      server.createContext("/", it -> reply(it, cluster.answer(it.getRequestURI())));
      server.start();
      System.out.println("http://127.0.0.1:" + server.getAddress().getPort());
    }
    System.out.println(READY);
  }

  private static void reply(HttpExchange exchange, String answer) throws IOException {
    byte[] body = answer.getBytes(UTF_8);
    exchange.getResponseHeaders().add("Content-Type", "application/json; charset=UTF-8");
    exchange.getResponseHeaders().add("Access-Control-Allow-Origin", "*");
    exchange.sendResponseHeaders(200, body.length);
    exchange.getResponseBody().write(body);
    exchange.close();
  }
}
