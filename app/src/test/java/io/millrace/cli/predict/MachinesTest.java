package io.millrace.cli.predict;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.millrace.error.BadInput;
import io.millrace.scale.plan.Machine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.clusterframework.TaskExecutorProcessUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MachinesTest {
  private static final double GIB = 1 << 30;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "name,cores,memory,price\nlarge,4,16,0.25",
        "Price;RAM (MB);vCPUs;Instance type\n0,25;16384;4;large",
        "API Name,Instance Memory,vCPUs,Linux cost\nlarge,16.0 GiB,4 vCPUs,$0.25 hourly",
        "type\tcpu\tmemory_gb\tprice_per_hour\tnetwork\nlarge\t4\t16\t0.25 EUR\t10 Gbit",
        "machineType,cpuCores,memoryGiB,pricePerHour\nlarge,4,16384Mi,0.25"
      })
  void aPriceListIsReadAsVendorsWriteIt(String text) throws IOException {
    assertThat(read(text)).containsExactly(new Machine("large", 4, 16 * GIB, 0.25));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          b,four,16,$2   | row 3, column 'cores': 'four' is not a number
          b,4,16,        | row 3, column 'price': '' is no value
          b,4,16,ask us  | row 3, column 'price': 'ask us' is not a number
          b,4,-16,$2     | row 3, column 'memory': '-16' is not a number above 0
          b,4,16384,$2   | row 3, column 'memory': '16384' is too much to be gigabytes
          b,4,16,€2      | row 3, column 'price': '€2' has another unit
          ,4,16,$2       | row 3, column 'name': '' is no name
          """)
  void aBadCellIsPointedAt(String row, String complaint) {
    assertThatThrownBy(() -> read("name,cores,memory,price\na,2,8,$1\n" + row))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining(complaint);
  }

  @Test
  void aColumnIsNeverGuessed() {
    assertThatThrownBy(() -> read("name,cores,memory,spot price,list price\na,2,8,1,3"))
        .hasMessageContaining("several columns for the machines' price");
    assertThatThrownBy(() -> read("name,cores,price\na,2,1"))
        .hasMessageContaining("no column for the machines' memory");
  }

  @ParameterizedTest
  @ValueSource(doubles = {1.25, 2, 4, 16, 256})
  void theHeapThatIsCountedOnIsWhatFlinkGives(double gibibytes) {
    Machine machine = new Machine("any", 2, gibibytes * GIB, 1);
    Configuration settings =
        Configuration.fromMap(
            Map.of("taskmanager.memory.process.size", machine.processMebibytes() + "m"));

    long heap =
        TaskExecutorProcessUtils.processSpecFromConfig(settings).getTaskHeapSize().getBytes();

    assertThat(machine.taskHeapBytes()).isCloseTo((double) heap, within(1e5));
  }

  private List<Machine> read(String text) throws IOException {
    return MachineTable.read(Files.writeString(folder.resolve("machines.csv"), text));
  }
}
