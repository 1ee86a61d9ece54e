package io.millrace.web;

import io.millrace.error.BadInput;
import java.security.MessageDigest;

/** The secret that opens the dashboard. Only its digest is kept. */
public final class Token {
  /** Nothing slows a guesser down, so the token itself must be too long to guess. */
  private static final int SHORTEST = 16;

  private static final int LONGEST = 1000;

  private final byte[] digest;

  /**
   * @param origin where the text came from, for the error
   */
  public Token(String text, String origin) {
    String token = text.strip();
    if (!token.matches("\\p{Graph}{" + SHORTEST + "," + LONGEST + "}")) {
      throw new BadInput(
          "The token in %s must be %d to %d ASCII characters with no space; 'openssl rand -hex 16' makes one."
              .formatted(origin, SHORTEST, LONGEST));
    }
    digest = Sha256.of(token);
  }

  /** Digests are of one length, so the time that this takes tells nothing of the token. */
  boolean matches(String offered) {
    return MessageDigest.isEqual(digest, Sha256.of(offered));
  }
}
