package io.millrace.cli;

import com.fasterxml.jackson.databind.ObjectMapper;

/** The report as one JSON document. */
final class ReportJson {
  private ReportJson() {}

  static String render(Report report) {
    return new ObjectMapper().valueToTree(report).toPrettyString();
  }
}
