package io.millrace.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import io.javalin.http.NotFoundResponse;
import io.millrace.error.BadInput;
import io.millrace.error.Failure;
import io.millrace.result.ReportJson;
import io.millrace.watch.Pulse;
import io.millrace.web.view.Views;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;

/** What the server answers at each path. An error is a sentence in plain text. */
final class Routes {
  private static final String HEALTH = "/health";

  private static final Map<String, Duration> RANGES =
      Map.of(
          "15m", Duration.ofMinutes(15),
          "1h", Duration.ofHours(1),
          "24h", Duration.ofDays(1),
          "7d", Duration.ofDays(7),
          "30d", Duration.ofDays(30));

  private static final Map<String, String> HEADERS =
      Map.of(
          Header.CACHE_CONTROL, "no-store",
          Header.CONTENT_SECURITY_POLICY, "frame-ancestors 'none'",
          Header.CROSS_ORIGIN_RESOURCE_POLICY, "same-origin",
          Header.X_CONTENT_TYPE_OPTIONS, "nosniff");

  private final Gate gate;
  private final Views views;
  private final Optional<Pulse> pulse;

  Routes(Gate gate, Views views, Optional<Pulse> pulse) {
    this.gate = gate;
    this.views = views;
    this.pulse = pulse;
  }

  void addTo(RoutesConfig routes) {
    routes.before(this::guard);
    routes.get("/", it -> it.contentType("text/html; charset=utf-8").result(Page.live()));
    Asset.all().forEach(asset -> routes.get(asset.path().substring(1), it -> send(it, asset)));
    routes.get("/api/overview", it -> json(it, views.overview(range(it))));
    routes.get("/api/jobs/{id}", it -> json(it, ofJob(it, id -> views.job(id, range(it)))));
    routes.get(
        "/api/jobs/{id}/outlook",
        it -> json(it, ofJob(it, id -> views.outlook(id, rate(it), changes(it)))));
    routes.get("/metrics", this::metrics);
    routes.get(HEALTH, this::health);
    routes.head(HEALTH, this::health);
    routes.exception(
        HttpResponseException.class, (error, it) -> refuse(it, error.getStatus(), error));
    routes.exception(
        BadInput.class, (error, it) -> refuse(it, HttpStatus.BAD_REQUEST.getCode(), error));
    routes.exception(
        Exception.class,
        (error, it) -> refuse(it, HttpStatus.INTERNAL_SERVER_ERROR.getCode(), error));
  }

  /** A probe has no token, and asks by the pod's address. */
  private void guard(Context request) {
    HEADERS.forEach(request::header);
    if (!request.path().equals(HEALTH)) {
      gate.check(request);
    }
  }

  private void health(Context request) {
    Health health = Health.of(pulse);
    json(request.status(health.code()), health);
  }

  private void metrics(Context request) throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    Exposition.write(views.overview(Exposition.DAY), Health.of(pulse), text);
    request.contentType(Exposition.CONTENT_TYPE).result(text.toByteArray());
  }

  private static Record ofJob(Context request, LongFunction<Optional<? extends Record>> view) {
    String id = request.pathParam("id");
    Optional<? extends Record> found =
        id.matches("\\d{1,18}") ? view.apply(Long.parseLong(id)) : Optional.empty();
    return found.orElseThrow(() -> new NotFoundResponse("The store has no such job."));
  }

  private static Duration range(Context request) {
    return Optional.ofNullable(RANGES.get(requireNonNullElse(request.queryParam("range"), "24h")))
        .orElseThrow(() -> new BadInput("The range must be 15m, 1h, 24h, 7d or 30d."));
  }

  private static String rate(Context request) {
    return requireNonNullElse(request.queryParam("rate"), "1x");
  }

  private static Map<String, Integer> changes(Context request) {
    Map<String, Integer> changes = new LinkedHashMap<>();
    for (String change : request.queryParams("parallelism")) {
      int sign = change.lastIndexOf('=');
      if (sign < 0 || !change.substring(sign + 1).matches("-?\\d{1,9}")) {
        throw new BadInput("A parallelism must be a whole number, given as OPERATOR=N.");
      }
      changes.put(change.substring(0, sign), Integer.valueOf(change.substring(sign + 1)));
    }
    return changes;
  }

  private static void send(Context request, Asset asset) {
    request.contentType(asset.type() + "; charset=utf-8").result(Asset.text(asset.resource()));
  }

  private static void json(Context request, Record result) {
    request
        .contentType("application/json")
        .result(ReportJson.tree(result).toString().getBytes(UTF_8));
  }

  private static void refuse(Context request, int status, Exception error) {
    request
        .status(status)
        .contentType("text/plain; charset=utf-8")
        .result(Failure.lineOf(error) + ".");
  }
}
