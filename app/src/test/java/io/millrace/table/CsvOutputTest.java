package io.millrace.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class CsvOutputTest {
  @Test
  void textCannotRunAsAFormula() {
    assertThat(written(List.of("=1+1", " @SUM(A1)", "-2+3", "+cmd", "x;=1")))
        .isEqualTo("'=h,b,c,d,e\n'=1+1,' @SUM(A1),'-2+3,'+cmd,\"x;=1\"\n");
  }

  @Test
  void numbersStayNumbers() {
    assertThat(written(List.of("-2.5", -1e-7, 3.0, Double.NaN, 4L)))
        .endsWith("\n-2.5,-0.0000001,3,,4\n");
  }

  @Property(tries = 200, seed = "1")
  void whatIsWrittenReadsBack(
      @ForAll @StringLength(max = 8) @Chars({'a', 'é', ',', ';', '|', '"', '\'', '\n', '\t', ' '})
          String middle)
      throws IOException {
    String text = "x" + middle + "x";
    Path file = Files.createTempFile("table", ".csv");
    try {
      Files.writeString(file, written(List.of(1.5, text)));

      assertThat(Table.read(file).column("b").text(0)).isEqualTo(text);
    } finally {
      Files.delete(file);
    }
  }

  private static String written(List<?> row) {
    StringWriter out = new StringWriter();
    CsvOutput csv = new CsvOutput(out, List.of("=h", "b", "c", "d", "e").subList(0, row.size()));
    csv.row(row);
    csv.flush();
    return out.toString();
  }
}
