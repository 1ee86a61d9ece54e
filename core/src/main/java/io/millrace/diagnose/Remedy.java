package io.millrace.diagnose;

import java.util.List;

/**
 * A change to a job's code. The constants are those that do not depend on the job.
 *
 * @param proviso see {@link Gain#proviso}
 */
record Remedy(String text, List<String> lines, String proviso) {
  static final Remedy HOT_KEYS =
      new Remedy(
          "Spread the frequent keys over several subtasks, and merge their partial results.",
          List.of("Splits.hotKeys(stream, key).tumbling(size).aggregate(aggregateFunction)"),
          "if the results can be merged in any order");

  static final Remedy BY_COST =
      new Remedy(
          "Deal the records out by their cost. If all cost the same, look for a slow TaskManager.",
          List.of("Splits.byCost(stream, cost).map(mapFunction)"),
          "if it is the records that differ");

  static final Remedy WINDOW_ALL =
      new Remedy(
          "Compute the windows in parallel. Their results still come in order.",
          List.of("Splits.windowAll(stream, size, slide).process(allWindowFunction)"),
          "if the windows' function is most of the work");

  static final Remedy ORDERED =
      new Remedy(
          "If it has one subtask to keep records in order, run it in parallel and restore the"
              + " order.",
          List.of("Splits.ordered(stream).map(mapFunction)"),
          "if it keeps no state between records");

  static final Remedy REBALANCE =
      new Remedy(
          "Deal the records out anew once they are read. That gives up their order in a partition.",
          List.of(".rebalance() // after the source"),
          "if reading is a small part of the work");

  static final Remedy PIPELINE =
      new Remedy(
          "Cut the chain, so that its parts run on a thread each. Records keep their order.",
          List.of(".startNewChain() // on the operator that begins the second half of the work"),
          "if the cut halves the work");

  static final String SHED = "Splits.shed(stream, bound, priority).map(mapFunction)";
  static final String SLIDING = "Windows.sliding(keyed, size, slide).aggregate(aggregateFunction)";
  static final String PACK =
      "Windows.sliding(keyed, size, slide).packWithin(bound).process(windowFunction)";

  Remedy {
    lines = List.copyOf(lines);
  }
}
