package io.millrace.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;

/** An answer of the dashboard, asked for over a bare socket so that a test can choose the Host. */
public record Reply(int status, String headers, String body) {
  /** Sends a request such as {@code GET /health}. */
  public static Reply of(URI server, String request, String... headers) throws IOException {
    List<String> lines = new ArrayList<>(List.of(request + " HTTP/1.0"));
    lines.addAll(List.of(headers));
    if (lines.stream().noneMatch(it -> it.startsWith("Host:"))) {
      lines.add("Host: " + server.getAuthority());
    }
    try (Socket socket = new Socket(server.getHost(), server.getPort())) {
      socket.getOutputStream().write((String.join("\r\n", lines) + "\r\n\r\n").getBytes(UTF_8));
      String[] parts =
          new String(socket.getInputStream().readAllBytes(), UTF_8).split("\r\n\r\n", 2);
      return new Reply(Integer.parseInt(parts[0].substring(9, 12)), parts[0], parts[1]);
    }
  }

  public JsonNode json() throws IOException {
    assertThat(status).as(body).isEqualTo(200);
    return new ObjectMapper().readTree(body);
  }
}
