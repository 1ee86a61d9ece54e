package io.millrace.flink;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.error.BadInput;
import io.millrace.secret.Secret;
import java.util.Base64;

/** How Millrace proves itself to the proxy before one cluster. */
public sealed interface Credentials {
  /** The value of the Authorization header, from the secret as it is now. */
  String authorization();

  /** A user name and a password. */
  record Basic(String user, Secret password) implements Credentials {
    @Override
    public String authorization() {
      return "Basic "
          + Base64.getEncoder().encodeToString((user + ":" + password.read()).getBytes(UTF_8));
    }
  }

  /** A token. */
  record Bearer(Secret token) implements Credentials {
    @Override
    public String authorization() {
      String value = token.read().strip();
      // The HTTP client would quote a header that it refuses.
      if (!value.matches("\\p{Graph}+")) {
        throw new BadInput(
            "A token must be ASCII without spaces; give the token alone, without 'Bearer'.");
      }
      return "Bearer " + value;
    }
  }
}
