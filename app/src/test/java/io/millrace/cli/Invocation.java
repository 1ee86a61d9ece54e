package io.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;

/** What a run of the command printed, and its exit status. */
record Invocation(int status, String out, String err) {
  /** Runs the command in this process. */
  static Invocation of(Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        Millrace.commandLine()
            .setOut(new PrintWriter(out, true))
            .setErr(new PrintWriter(err, true))
            .execute(Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
    return new Invocation(status, out.toString(), err.toString());
  }

  /** Standard output, which must be one JSON document and nothing else. */
  JsonNode json() throws IOException {
    assertThat(status).as(err).isZero();
    return new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS).readTree(out);
  }

  /** Asserts the status, and that the error is the last line of standard error and all of it. */
  void assertRefused(int expectedStatus, String... phrases) {
    assertThat(status).as(err).isEqualTo(expectedStatus);
    assertThat(out).isEmpty();
    assertThat(err).doesNotContain("\tat ");
    assertThat(err.lines().reduce((earlier, later) -> later).orElse("")).contains(phrases);
  }
}
