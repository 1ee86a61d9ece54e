package io.millrace.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/** One of the files that the page is made of. */
record Asset(String name, String type, String resource) {
  private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/dist/";
  private static final String SCRIPT = "text/javascript";
  private static final String STYLE = "text/css";

  static final Asset ICON = new Asset("icon.svg", "image/svg+xml", "icon.svg");
  static final Asset MAIN = script("main");

  static final List<Asset> STYLES =
      List.of(
          new Asset("uplot.css", STYLE, UPLOT + "uPlot.min.css"),
          style("base"),
          style("parts"),
          style("panels"),
          style("operators"));

  /** What the scripts import, each by its name without the ending. */
  static final List<Asset> MODULES =
      List.of(
          new Asset("uplot.js", SCRIPT, UPLOT + "uPlot.esm.js"),
          script("chart"),
          script("decisions"),
          script("dom"),
          script("evaluation"),
          script("findings"),
          script("job"),
          script("layout"),
          script("operators"),
          script("overview"),
          script("parts"),
          script("replay"),
          script("source"),
          script("timeline"),
          script("whatif"),
          script("words"));

  static Stream<Asset> all() {
    return Stream.of(List.of(ICON, MAIN), STYLES, MODULES).flatMap(List::stream);
  }

  static String text(String resource) {
    try {
      return IOUtils.toString(Asset.class.getResource(resource), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Where the server has it, from the page. */
  String path() {
    return "./assets/" + name;
  }

  String dataUrl() {
    return "data:"
        + type
        + ";base64,"
        + Base64.getEncoder().encodeToString(text(resource).getBytes(UTF_8));
  }

  private static Asset script(String name) {
    return new Asset(name + ".js", SCRIPT, name + ".js");
  }

  private static Asset style(String name) {
    return new Asset(name + ".css", STYLE, name + ".css");
  }
}
