package io.millrace.flink.embedded;

import io.millrace.error.BadInput;
import io.millrace.error.Failure;
import io.millrace.workload.Workloads;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import org.apache.flink.client.program.PackagedProgram;
import org.apache.flink.client.program.ProgramInvocationException;
import org.apache.flink.configuration.Configuration;

/** A main class that submits Flink jobs: one in a user's jar, or a built-in workload's. */
public record Program(String name, Optional<Path> jar, String mainClass, List<String> arguments) {
  /** The workload of that name, or else the jar at that path. */
  public static Program of(String job, Optional<String> mainClass, List<String> arguments) {
    if (Workloads.descriptions().containsKey(job)) {
      List<String> all = new ArrayList<>(List.of(job));
      all.addAll(arguments);
      Optional<Path> jar =
          Workloads.useTopic(arguments) ? Optional.of(workloadsJar()) : Optional.empty();
      return new Program(job, jar, Workloads.class.getName(), all);
    }
    Path jar = Path.of(job);
    if (!Files.isRegularFile(jar)) {
      throw new BadInput(
          "'%s' is neither a file nor a workload; give a job's jar, or one of: %s."
              .formatted(job, String.join(", ", Workloads.descriptions().keySet())));
    }
    Optional<String> declared = declaredMainClass(jar);
    return new Program(
        jar.getFileName().toString().replaceAll("(-\\d[\\w.-]*)?\\.jar$", ""),
        Optional.of(jar),
        mainClass
            .or(() -> declared)
            .orElseThrow(
                () -> new BadInput(jar + " has no main class; name the job's with --class.")),
        arguments);
  }

  PackagedProgram load(Configuration config) {
    try {
      return PackagedProgram.newBuilder()
          .setJarFile(jar.map(Path::toFile).orElse(null))
          .setEntryPointClassName(mainClass)
          .setArguments(arguments.toArray(String[]::new))
          .setConfiguration(config)
          .build();
    } catch (ProgramInvocationException e) {
      throw new BadInput(
          e.getCause() instanceof ClassNotFoundException
              ? "%s holds no class %s; check --class.".formatted(jar.orElseThrow(), mainClass)
              : "%s cannot be run: %s.".formatted(mainClass, Failure.rootOf(e)),
          e);
    }
  }

  private static Path workloadsJar() {
    URL location = Workloads.class.getProtectionDomain().getCodeSource().getLocation();
    return Path.of(URI.create(location.toString()));
  }

  private static Optional<String> declaredMainClass(Path jar) {
    try (JarFile file = new JarFile(jar.toFile())) {
      Optional<Attributes> manifest =
          Optional.ofNullable(file.getManifest()).map(Manifest::getMainAttributes);
      return manifest
          .map(it -> it.getValue("program-class"))
          .or(() -> manifest.map(it -> it.getValue(Attributes.Name.MAIN_CLASS)));
    } catch (IOException e) {
      throw new BadInput(jar + " cannot be read as a jar; give the jar that holds the job.", e);
    }
  }
}
