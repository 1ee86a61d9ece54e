package io.millrace.trace;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.millrace.error.BadInput;
import io.millrace.error.Failure;
import io.millrace.job.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** The answer of Prometheus's {@code /api/v1/query_range}, saved as a file. */
final class PrometheusRange {
  private static final int MOST_MEGABYTES = 64;
  private static final String REMEDY = "save a range query such as sum(rate(records_total[1m])).";

  private PrometheusRange() {}

  static Trace read(Path file) {
    JsonNode values = series(file, parse(file)).path("values");
    double[] times = new double[values.size()];
    double[] rates = new double[values.size()];
    for (int i = 0; i < times.length; i++) {
      JsonNode pair = values.path(i);
      times[i] = pair.path(0).asDouble(Double.NaN);
      rates[i] = pair.path(1).asDouble(-1);
      if (!Double.isFinite(times[i]) || rates[i] < 0 || Double.isInfinite(rates[i])) {
        throw new BadInput(
            "%s: value %d is not a time and a rate of 0 or more; %s"
                .formatted(file, i + 1, REMEDY));
      }
    }
    return Points.of(file.toString(), times, rates).asRates();
  }

  private static JsonNode series(Path file, JsonNode answer) {
    JsonNode result = answer.path("data").path("result");
    String problem;
    if (!answer.path("data").path("resultType").asText().equals("matrix")) {
      problem = "is not the result of a Prometheus range query";
    } else if (result.size() != 1) {
      problem = "holds " + result.size() + " series, and a trace is one";
    } else if (result.path(0).path("metric").path("__name__").asText().endsWith("_total")) {
      problem = "holds a counter and not its rate";
    } else {
      return result.path(0);
    }
    throw new BadInput("%s %s; %s".formatted(file, problem, REMEDY));
  }

  private static JsonNode parse(Path file) {
    try {
      if (Files.size(file) > MOST_MEGABYTES << 20) {
        throw new BadInput(
            "%s is larger than %d MB; query with a longer step.".formatted(file, MOST_MEGABYTES));
      }
      return new ObjectMapper().readTree(file.toFile());
    } catch (NoSuchFileException e) {
      throw new BadInput("There is no file " + file + "; check the path.", e);
    } catch (JsonProcessingException e) {
      throw new BadInput("%s is not JSON (%s); %s".formatted(file, Failure.lineOf(e), REMEDY), e);
    } catch (IOException e) {
      throw new BadInput("Cannot read %s: %s.".formatted(file, Failure.rootOf(e)), e);
    }
  }
}
