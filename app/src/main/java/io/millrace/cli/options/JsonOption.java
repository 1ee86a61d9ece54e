package io.millrace.cli.options;

import io.millrace.cli.console.Terminal;
import io.millrace.result.ReportJson;
import java.util.function.Function;
import picocli.CommandLine.Option;

/** The choice between text and JSON. */
public final class JsonOption {
  @Option(names = "--json", description = "Print the result as JSON, and nothing else on stdout.")
  private boolean json;

  public boolean isSet() {
    return json;
  }

  public <T extends Record> void print(Terminal terminal, T report, Function<T, String> text) {
    terminal.out().println(json ? ReportJson.render(report) : text.apply(report));
  }
}
