package io.millrace.testbed;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;

/** A server's JSON API, spoken without Millrace's own client. A refusal is an I/O error. */
record Http(URI address) {
  static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private static final ObjectMapper JSON = new ObjectMapper();

  static Http onLoopback(int port) {
    return new Http(URI.create("http://127.0.0.1:" + port));
  }

  JsonNode get(String path) throws IOException, InterruptedException {
    return send("GET", path, "application/json", BodyPublishers.noBody());
  }

  JsonNode send(String method, String path, Object body) throws IOException, InterruptedException {
    byte[] json = JSON.writeValueAsBytes(body);
    return send(method, path, "application/json", BodyPublishers.ofByteArray(json));
  }

  JsonNode send(String method, String path, String type, BodyPublisher body)
      throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(address.resolve(path))
            .timeout(Duration.ofMinutes(2))
            .header("Content-Type", type)
            .method(method, body)
            .build();
    HttpResponse<String> response = CLIENT.send(request, BodyHandlers.ofString());
    if (response.statusCode() / 100 != 2) {
      throw new IOException(request + " gave " + response.statusCode() + ": " + response.body());
    }
    return JSON.readTree(response.body());
  }
}
