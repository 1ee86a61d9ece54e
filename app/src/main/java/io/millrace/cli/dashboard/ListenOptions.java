package io.millrace.cli.dashboard;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where the dashboard listens, and whom it lets in. */
final class ListenOptions {
  static final int DEFAULT_PORT = 8642;
  static final String TOKEN_VARIABLE = "MILLRACE_DASHBOARD_TOKEN";

  @Option(
      names = "--port",
      paramLabel = "N",
      description =
          "The dashboard's port (default: " + DEFAULT_PORT + ", or any if that is taken).")
  @Nullable Integer port;

  @Option(
      names = "--bind",
      paramLabel = "ADDRESS",
      description =
          "The dashboard's address (default: ${DEFAULT-VALUE}). Any but loopback needs a token.")
  String bind = "127.0.0.1";

  @Option(
      names = "--dashboard-token-file",
      paramLabel = "FILE",
      description = "Holds the dashboard's token, as " + TOKEN_VARIABLE + " may instead.")
  @Nullable Path tokenFile;

  @Option(
      names = "--allow-host",
      paramLabel = "NAME",
      description = "A host name under which the dashboard is reached. May be repeated.")
  List<String> hosts = new ArrayList<>();
}
