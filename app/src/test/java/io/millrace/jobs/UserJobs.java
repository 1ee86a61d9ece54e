package io.millrace.jobs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import javax.tools.ToolProvider;

/** Compiles a user's job into a jar, so that its classes are in that jar and nowhere else. */
public final class UserJobs {
  private static final String SOURCE =
      """
      import io.millrace.split.*;
      import io.millrace.window.*;
      import io.millrace.workload.load.*;
      import io.millrace.workload.stage.*;
      import java.time.Duration;
      import org.apache.flink.api.common.functions.*;
      import org.apache.flink.api.java.functions.KeySelector;
      import org.apache.flink.streaming.api.datastream.*;
      import org.apache.flink.streaming.api.functions.windowing.*;
      import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
      import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
      import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
      import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
      import org.apache.flink.table.api.*;

      public class Job {
        public static void main(String[] args) throws Exception {
          StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
          %s
        }
      }
      """;

  private UserJobs() {}

  /** A jar whose class {@code Job} has these statements as its main method, after {@code env}. */
  public static Path jar(Path folder, boolean withMainClass, String main) throws IOException {
    Path source = Files.writeString(folder.resolve("Job.java"), SOURCE.formatted(main));
    String classPath = System.getProperty("java.class.path");
    if (ToolProvider.getSystemJavaCompiler()
            .run(null, null, null, "-proc:none", "-cp", classPath, source.toString())
        != 0) {
      throw new IllegalArgumentException("The job does not compile");
    }
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    if (withMainClass) {
      manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, "Job");
    }
    Path jar = folder.resolve("job-1.0.jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
      out.putNextEntry(new JarEntry("Job.class"));
      Files.copy(folder.resolve("Job.class"), out);
    }
    return jar;
  }
}
