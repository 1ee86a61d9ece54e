package io.millrace.cli.console;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import java.io.IOException;

/** A command's result as one JSON document. A figure that is not finite is null. */
public final class ReportJson {
  private ReportJson() {}

  public static String render(Record report) {
    SimpleModule figures =
        new SimpleModule()
            .addSerializer(double.class, new FiniteOrNull())
            .addSerializer(Double.class, new FiniteOrNull());
    return new ObjectMapper().registerModule(figures).valueToTree(report).toPrettyString();
  }

  private static final class FiniteOrNull extends JsonSerializer<Double> {
    @Override
    public void serialize(Double value, JsonGenerator out, SerializerProvider provider)
        throws IOException {
      if (Double.isFinite(value)) {
        out.writeNumber(value);
      } else {
        out.writeNull();
      }
    }
  }
}
