package io.millrace.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.error.BadInput;
import io.millrace.secret.Secret;
import java.net.URLDecoder;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;

/**
 * A schema of a PostgreSQL database, which several Millraces can share. The driver quotes its URL
 * in logs and errors, so it gets the URL's parameters apart from it.
 */
final class Postgres implements Database {
  static final String PREFIX = "jdbc:postgresql:";

  private static final String HOST = "(?:[\\w.-]+|\\[[\\p{XDigit}:]+])(?::\\d{1,5})?";
  private static final Pattern ADDRESS =
      Pattern.compile(PREFIX + "//" + HOST + "(?:," + HOST + "){0,20}/[^/@:;=&\\s]+");

  /** Any number would do that other programs do not lock. */
  private static final long FORMAT_LOCK = 0x6d696c6c72616365L;

  private static final Duration WAIT_FOR_ANSWER = Duration.ofSeconds(15);

  private final String address;
  private final Map<String, String> parameters;
  private final Optional<Secret> password;

  private Postgres(String address, Map<String, String> parameters, Optional<Secret> password) {
    this.address = address;
    this.parameters = parameters;
    this.password = password;
  }

  static Postgres at(String url, Optional<Secret> password) {
    String[] parts = url.split("[?&]", -1);
    if (!ADDRESS.matcher(parts[0]).matches()) {
      throw malformed();
    }
    Map<String, String> parameters = new HashMap<>();
    for (String parameter : List.of(parts).subList(1, parts.length)) {
      String[] pair = parameter.split("=", 2);
      try {
        parameters.put(pair[0], pair.length == 1 ? "" : URLDecoder.decode(pair[1], UTF_8));
      } catch (IllegalArgumentException quotesTheValue) {
        throw malformed();
      }
    }
    return new Postgres(parts[0], parameters, password);
  }

  private static BadInput malformed() {
    return new BadInput(
        "The store's URL must have the form jdbc:postgresql://HOST:PORT/DATABASE?user=NAME; give"
            + " the password in MILLRACE_STORE_PASSWORD or --store-password-file.");
  }

  @Override
  public String name() {
    return address;
  }

  @Override
  public boolean mayExist() {
    return true;
  }

  @Override
  public Handle connect(boolean toWrite) {
    Properties properties = new Properties();
    properties.setProperty("ApplicationName", "millrace");
    properties.setProperty("connectTimeout", String.valueOf(WAIT_FOR_LOCK.toSeconds()));
    properties.setProperty("socketTimeout", String.valueOf(WAIT_FOR_ANSWER.toSeconds()));
    parameters.forEach(properties::setProperty);
    password.ifPresent(it -> properties.setProperty("password", it.read()));
    // A Millrace that freezes in a transaction must not keep the others from its rows.
    String options =
        "%s -c lock_timeout=%d -c idle_in_transaction_session_timeout=%<d%s"
            .formatted(
                parameters.getOrDefault("options", ""),
                WAIT_FOR_LOCK.toMillis(),
                toWrite ? "" : " -c default_transaction_read_only=on");
    properties.setProperty("options", options.strip());
    return Jdbi.create(address, properties).open();
  }

  @Override
  public void prepareToWrite(Handle database) {
    // The server's settings are its owner's.
  }

  @Override
  public List<String> tables(Handle database) {
    return database
        .createQuery("SELECT tablename FROM pg_tables WHERE schemaname = current_schema()")
        .mapTo(String.class)
        .list();
  }

  @Override
  public void lockFormat(Handle transaction) {
    transaction.execute("SELECT pg_advisory_xact_lock(?)", FORMAT_LOCK);
  }

  @Override
  public Map<String, String> types() {
    return Map.of("serial", "BIGSERIAL", "bytes", "BYTEA");
  }
}
