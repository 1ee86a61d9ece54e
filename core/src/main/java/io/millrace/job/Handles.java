package io.millrace.job;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Short, unique names that can be typed: {@code Source: orders[1] -> Calc[2]} is {@code orders}.
 */
final class Handles {
  private static final int LONGEST = 24;

  private Handles() {}

  static Map<OperatorId, String> of(List<Operator> operators) {
    Map<OperatorId, String> handles = new HashMap<>();
    Set<String> taken = new HashSet<>();
    for (Operator operator : operators) {
      String stem = stem(operator.name());
      String handle = stem;
      for (int n = 2; !taken.add(handle); n++) {
        handle = stem + "-" + n;
      }
      handles.put(operator.id(), handle);
    }
    return handles;
  }

  private static String stem(String name) {
    String head =
        name.split(" -> ", 2)[0]
            .replaceAll("^(Source|Sink): |: Writer$", "")
            .replaceAll("(?<=.)[\\[(].*", "")
            .replaceAll("(?<=\\p{Ll})(?=\\p{Lu})", "-")
            .toLowerCase(Locale.ROOT)
            .replaceAll("[^\\p{L}\\p{N}]+", "-");
    String stem = head.substring(0, Math.min(head.length(), LONGEST)).replaceAll("^-|-$", "");
    return stem.isEmpty() ? "operator" : stem;
  }
}
