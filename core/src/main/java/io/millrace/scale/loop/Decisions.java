package io.millrace.scale.loop;

import io.millrace.job.JobGraph;
import io.millrace.job.OperatorId;
import io.millrace.job.Parallelism;
import io.millrace.job.Rate;
import io.millrace.job.Snapshot;
import io.millrace.predict.Prediction;
import io.millrace.predict.Station;
import io.millrace.scale.Situation;
import io.millrace.scale.loop.Decision.Expectation;
import io.millrace.scale.loop.Decision.Kind;
import io.millrace.scale.loop.Decision.Relief;
import java.util.Optional;

/** Writes up a change as a {@link Decision}. */
final class Decisions {
  private Decisions() {}

  static Decision own(Kind kind, Parallelism to, String reason, Situation situation) {
    Parallelism from = situation.parallelism();
    Prediction prediction = situation.network().predict(to);
    Optional<Relief> relief =
        situation
            .assessment()
            .bottleneck()
            .filter(id -> to.get(id) > from.get(id))
            .map(id -> relief(id, to, situation));
    Expectation expected =
        new Expectation(
            prediction.rate(),
            prediction.capacity(),
            prediction.delay(),
            situation.model().pause(),
            relief);
    return of(situation.snapshot(), kind, from, to, reason, Optional.of(expected));
  }

  static Decision foreign(Parallelism from, Snapshot snapshot, String reason) {
    return of(snapshot, Kind.FOREIGN, from, snapshot.requested(), reason, Optional.empty());
  }

  static Decision restoring(Parallelism original, Snapshot snapshot) {
    String reason = "'restore' asked for the parallelism that the job had before Millrace";
    return of(snapshot, Kind.UNDO, snapshot.parallelism(), original, reason, Optional.empty());
  }

  private static Relief relief(OperatorId id, Parallelism to, Situation situation) {
    Station station = situation.network().station(id);
    return new Relief(
        id,
        new Rate(situation.assessment().interval().of(id).in()),
        station.utilisation(situation.parallelism().get(id)) / station.utilisation(to.get(id)));
  }

  private static Decision of(
      Snapshot snapshot,
      Kind kind,
      Parallelism from,
      Parallelism to,
      String reason,
      Optional<Expectation> expected) {
    JobGraph graph = snapshot.graph();
    return new Decision(
        snapshot.at(),
        kind,
        from,
        to,
        from.slots(graph),
        to.slots(graph),
        to.changesFrom(from, graph),
        reason,
        expected);
  }
}
