package io.millrace.testbed;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AuditTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2,7,1 0,7,2 1,8,1       | 0 | 0 | 0
          0,7,1 1,8,1             | 1 | 0 | 0
          0,7,1 1,8,1 2,7,2 2,7,3 | 0 | 1 | 0
          0,7,1 0,7,2 1,8,1       | 1 | 1 | 0
          0,7,1 1,8,1 2,7,1       | 0 | 0 | 1
          0,7,1 1,8,1 2,7,3       | 0 | 0 | 1
          """)
  void lostDoubledAndMiscountedRecordsAreFoundInCommittedFilesOnly(
      String lines, int lost, int doubled, int miscounted) throws IOException {
    Files.writeString(folder.resolve("part-0"), lines.replace(' ', '\n'));
    Files.writeString(folder.resolve(".part-1.inprogress"), "2,7,2");

    assertThat(Audit.of(folder, 3)).isEqualTo(new Audit(lost, doubled, miscounted));
  }
}
