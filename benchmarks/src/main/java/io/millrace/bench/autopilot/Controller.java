package io.millrace.bench.autopilot;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;

/** A program that rescales a cluster's jobs from a process of its own. */
interface Controller {
  String name();

  /** The command that runs it until it is stopped. It may keep files in the folder. */
  List<String> command(URI cluster, Path folder);

  /** What it took the job's delay to be, read from its files once it has stopped. */
  List<Estimate> estimates(Path folder);
}
