package io.millrace.web;

import static java.util.stream.Collectors.joining;

import io.millrace.result.ReportJson;
import java.util.Base64;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.text.StringSubstitutor;

/** The one HTML page, which either asks a server for its results or has them all inside. */
final class Page {
  /** Nothing is loaded from elsewhere, and no script can turn a string into markup. */
  private static final String POLICY =
      "default-src 'none'; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script';"
          + " script-src %1$s 'sha256-%2$s'; style-src %1$s; img-src %1$s; connect-src %1$s";

  private Page() {}

  static String live() {
    return html(Asset::path, "'self'", "");
  }

  /**
   * @param results by the path under {@code api/} at which the server would have each
   */
  static String holding(Map<String, Record> results) {
    // In JSON a "<" stands only within strings. Escaped, no name can end the element.
    String json = ReportJson.tree(results).toString().replace("<", "\\u003c");
    return html(
        Asset::dataUrl,
        "data:",
        "<script id=\"results\" type=\"application/json\">" + json + "</script>");
  }

  private static String html(Function<Asset, String> url, String origin, String results) {
    Map<String, String> imports =
        Asset.MODULES.stream().collect(Collectors.toMap(it -> it.name().replace(".js", ""), url));
    String modules = ReportJson.tree(Map.of("imports", imports)).toString();
    Map<String, String> parts =
        Map.of(
            "policy",
                POLICY.formatted(origin, Base64.getEncoder().encodeToString(Sha256.of(modules))),
            "icon", url.apply(Asset.ICON),
            "styles",
                Asset.STYLES.stream()
                    .map(url)
                    .map("<link rel=\"stylesheet\" href=\"%s\" />"::formatted)
                    .collect(joining()),
            "modules", modules,
            "main", url.apply(Asset.MAIN),
            "results", results);
    return new StringSubstitutor(parts)
        .setDisableSubstitutionInValues(true)
        .replace(Asset.text("page.html"));
  }
}
