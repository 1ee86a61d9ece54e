package io.millrace.error;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Takes secrets out of text that Millrace did not write: names, and other programs' messages. */
public final class Secrets {
  private static final String MASK = "******";

  /** The words by which Flink itself knows a sensitive key. */
  private static final String SENSITIVE =
      "password|passwd|secret|token|api[-_.]?key|access[-_.]?key|account\\.key|service-key"
          + "|basic-auth|auth-params|jaas\\.config|credential|http-headers";

  private static final Pattern KEY = Pattern.compile("(?i).*(" + SENSITIVE + ").*");
  private static final Pattern SETTING =
      Pattern.compile(
          "(?i)((?:"
              + SENSITIVE
              + ")[\\w.-]{0,40}['\"]?\\s*=\\s*)('[^']*'|\"[^\"]*\"|[^\\s,;&)\\]}]+)");
  private static final Pattern USER_INFO = Pattern.compile("(?<=://)[^/\\s]*@");

  /** A shorter value would mask pieces of ordinary words and numbers. */
  private static final int SHORTEST = 4;

  private static final Set<String> known = ConcurrentHashMap.newKeySet();

  private Secrets() {}

  /**
   * From now on, also masks the values of these settings' sensitive keys, wherever they turn up.
   */
  public static void learn(Map<String, String> settings) {
    settings.forEach(
        (key, value) -> {
          if (KEY.matcher(key).matches() && value.length() >= SHORTEST) {
            known.add(value);
          }
        });
  }

  public static String masked(String text) {
    String masked = text;
    for (String secret : known) {
      masked = masked.replace(secret, MASK);
    }
    masked = USER_INFO.matcher(masked).replaceAll(MASK + "@");
    return SETTING.matcher(masked).replaceAll("$1" + MASK);
  }
}
