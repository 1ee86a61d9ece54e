package io.millrace.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.error.BadInput;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "slots,delay\n2,1200.5\n4,30\n",
        "\uFEFFslots,delay\r\n2,1200.5\r4,30",
        "slots\tdelay\n2\t1200.5\n4\t30\n",
        "slots|delay\n2|1.2005E+03\n4|30\n",
        "slots;delay\n2;1200,5\n4;30,0\n",
        "slots;delay\n2;1.200,5\n4;30\n",
        "slots;delay\n2;1\u00a0200,5\n4;30\n",
        "sep=;\nslots;delay\n2;1200.5\n4;30\n",
        "\"slots\", \"delay\"\n\"2\", \"1,200.5\"\n\"4\", \"30\"\n",
        "Slots ,DELAY,\n2,1200.5,\n\n   \n4,30,\n,,\n",
        "Load test, May\n\nslots,delay\n2,1200.5\n4,30\nTotal,1230.5\n",
        "Load test, May\nslots;delay\n2;1200,5\n4;30\n",
        "Source,Grafana\nExported,2024-05-01\n\nslots,delay\n2,1200.5\n4,30\n",
        "measured,measured\nslots,delay\n(count),(ms)\n2,1200.5\n4,30\n",
        "Source,Grafana\nExported,2024-05-01\nslots,delay\n2,1200.5\n4,30\n",
        "slots,delay\n2,1200.5\nslots,delay\n4,30\n",
        "```csv\nslots,delay\n2,1200.5\n4,30\n```\n",
        ",slots,delay\n0,2,1200.5\n1,4,30\n"
      })
  void readsTheSameTableHoweverItWasSaved(String text) throws IOException {
    Table table = read(text);

    assertThat(table.column("slots").numbers()).containsExactly(2, 4);
    assertThat(table.column("delay").numbers()).containsExactly(1200.5, 30);
  }

  @Test
  void readsUtf16ByItsMark() throws IOException {
    Path file = Files.writeString(folder.resolve("t.csv"), "\uFEFFgröße\tb\n1\t2\n", UTF_16LE);

    assertThat(Table.read(file).column("Größe").numbers()).containsExactly(1);
  }

  @Test
  void refusesToGuessAnotherEncoding() throws IOException {
    Path file = Files.writeString(folder.resolve("t.csv"), "größe,b\n1,2\n", ISO_8859_1);

    assertThatThrownBy(() -> Table.read(file)).hasMessageContaining("save it as \"CSV UTF-8\"");
  }

  @Test
  void wordsForNothingAreGaps() throws IOException {
    Column column = read("a,b\n1,null\n2,N/A\n3,\n4,#DIV/0!\n5,NaN\n6\n7,8\n").column("b");

    assertThat(column.isNumeric()).isTrue();
    assertThat(Arrays.stream(column.numbers()).filter(Double::isNaN)).hasSize(6);
  }

  @Test
  void aFileOfFiguresAloneHasNoHeader() throws IOException {
    Table table = read("2024-05-01 10:00,5\n2024-05-01 10:01,7\n");

    assertThat(table.hasHeader()).isFalse();
    assertThat(table.column("column 2").numbers()).containsExactly(5, 7);
  }

  @Test
  void rowsOfTextAloneAreKept() throws IOException {
    assertThat(read("engine,mode\nflink,fast\nstorm,safe\n").size()).isEqualTo(2);
    assertThat(read("engine,slots\nflink,null\nstorm,4\n").size()).isEqualTo(2);
    assertThat(read("engine,slots\nflink,auto\nstorm,4\n").size()).isEqualTo(2);
  }

  @Test
  void otherColumnsSettleWhatASeparatorInANumberMeans() throws IOException {
    assertThat(read("a;b\n1.234;2,5\n").column("a").numbers()).containsExactly(1234);
    assertThat(read("a;b\n1.234;2.5\n").column("a").numbers()).containsExactly(1.234);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '~',
      textBlock =
          """
          a;b/1;1.234          # row 2, column 'b': '1.234' could have a decimal mark
          a,b/1,"1,234"        # row 2, column 'b': '1,234' could have a decimal mark
          a;b/1;2.5/2;2,5      # row 3, column 'b': '2,5' has another decimal mark
          Title//a,b/1,2/3,x 4 # row 5, column 'b': 'x 4' is not a number
          a,b/1,2/3,4,5        # row 3, column 3: the table has only 2 columns
          b/2,5/3,5            # row 2, column 2: the table has only 1
          a,b/1,2/3,"4/5,6     # row 3
          a,c/1,2              # has no column 'b'. Its columns are: a, c.
          b,b/1,2              # 2 columns that could be 'b'
          a,b                  # has a header but no rows
          //                   # is empty
          """)
  void saysWhereAFileIsWrong(String lines, String message) {
    assertThatThrownBy(() -> read(lines.replace('/', '\n')).column("b").numbers())
        .isInstanceOf(BadInput.class)
        .hasMessageContaining(message);
  }

  @Test
  void aQuoteThatIsNeverClosedDoesNotSwallowTheRowsBelow() {
    assertThatThrownBy(() -> read("a,note\n1,ok\n2,\"open\n3,ok\n4,ok\n"))
        .hasMessageContainingAll("row 3", "not closed");
    assertThatThrownBy(() -> read("a,note\n1,ok\n2,\"open\n3,ok\n4,\"ok\"\n"))
        .hasMessageContainingAll("row 3", "not closed");
  }

  @Test
  void refusesFilesPastTheLimits() throws IOException {
    Path huge = folder.resolve("huge.csv");
    try (RandomAccessFile file = new RandomAccessFile(huge.toFile(), "rw")) {
      file.setLength(257L << 20);
    }

    assertThatThrownBy(() -> Table.read(huge)).hasMessageContaining("larger than 256 MB");
    assertThatThrownBy(() -> read("a,".repeat(3000))).hasMessageContaining("2000 columns");
    assertThatThrownBy(() -> read("a,b\n1," + "x".repeat(200_000))).hasMessageContaining("row 2");
  }

  private Table read(String text) throws IOException {
    return Table.read(Files.writeString(folder.resolve("t.csv"), text));
  }
}
