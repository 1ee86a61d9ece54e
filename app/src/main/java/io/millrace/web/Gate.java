package io.millrace.web;

import static java.util.Objects.requireNonNullElse;

import io.javalin.http.Context;
import io.javalin.http.ForbiddenResponse;
import io.javalin.http.Header;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import io.javalin.http.UnauthorizedResponse;
import io.javalin.security.BasicAuthCredentials;
import io.millrace.error.BadInput;
import java.net.InetAddress;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Where the dashboard listens, and whom it lets in.
 *
 * @param hosts the names under which it may be asked for, besides {@code localhost} and addresses
 */
public record Gate(InetAddress address, Optional<Token> token, Set<String> hosts) {
  private static final Pattern HOST = Pattern.compile("(\\[[0-9a-f:.]+]|[a-z0-9._-]+)(:\\d{1,5})?");
  private static final Pattern LOOPBACK =
      Pattern.compile("localhost|127(\\.\\d{1,3}){3}|\\[(::|(0:){7})1]");
  private static final Pattern ADDRESS = Pattern.compile("\\d{1,3}(\\.\\d{1,3}){3}|\\[.*]");
  private static final String BEARER = "bearer ";

  public Gate {
    hosts =
        hosts.stream()
            .map(it -> it.toLowerCase(Locale.ROOT))
            .collect(Collectors.toUnmodifiableSet());
    if (!address.isLoopbackAddress() && token.isEmpty()) {
      throw new BadInput(
          "A dashboard on %s could be read from other machines; set MILLRACE_DASHBOARD_TOKEN, or give --dashboard-token-file."
              .formatted(address.getHostAddress()));
    }
  }

  /** Throws the answer to a request that may not come in. */
  void check(Context request) {
    if (!knows(requireNonNullElse(request.header(Header.HOST), ""))) {
      throw new ForbiddenResponse(
          "This host name is not the dashboard's; name it with --allow-host.");
    } else if (token.isPresent() && !token.get().matches(offeredBy(request))) {
      request.header(Header.WWW_AUTHENTICATE, "Basic realm=\"Millrace\"");
      throw new UnauthorizedResponse(
          "Give the token as a bearer token, or as the password of any user.");
    } else if (!Set.of("GET", "HEAD").contains(request.req().getMethod())) {
      request.header(Header.ALLOW, "GET, HEAD");
      throw new HttpResponseException(
          HttpStatus.METHOD_NOT_ALLOWED.getCode(), "The dashboard only reads.");
    }
  }

  /**
   * Another site can point its own name at this machine, and its pages would then be let in. It
   * cannot do so with an address.
   */
  private boolean knows(String header) {
    Matcher host = HOST.matcher(header.toLowerCase(Locale.ROOT));
    return host.matches()
        && (LOOPBACK.matcher(host.group(1)).matches()
            || hosts.contains(host.group(1))
            || (token.isPresent() && ADDRESS.matcher(host.group(1)).matches()));
  }

  private static String offeredBy(Context request) {
    String header = requireNonNullElse(request.header(Header.AUTHORIZATION), "");
    if (header.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
      return header.substring(BEARER.length());
    }
    try {
      BasicAuthCredentials basic = request.basicAuthCredentials();
      return basic == null ? "" : basic.getPassword();
    } catch (IllegalArgumentException | IndexOutOfBoundsException malformed) {
      return "";
    }
  }
}
