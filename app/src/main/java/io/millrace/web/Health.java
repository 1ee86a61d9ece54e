package io.millrace.web;

import io.javalin.http.HttpStatus;
import io.millrace.watch.Pulse;
import io.millrace.watch.Pulse.State;
import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * The state of the loop, for probes. Anyone may read it, so it holds counts and no names.
 *
 * @param status {@code stalled} is the only one that a restart of Millrace could cure
 * @param loop whether this process runs the autopilot, and does not only serve a store
 * @param jobs how many jobs' loops are in each state
 */
record Health(String status, boolean loop, Map<String, Long> jobs) {
  static Health of(Optional<Pulse> pulse) {
    Collection<State> states = pulse.map(it -> it.states().values()).orElse(List.of());
    Map<String, Long> jobs = new LinkedHashMap<>();
    for (State state : EnumSet.complementOf(EnumSet.of(State.ENDED))) {
      jobs.put(
          state.name().toLowerCase(Locale.ROOT), states.stream().filter(state::equals).count());
    }
    boolean troubled = states.contains(State.FAILING) || states.contains(State.UNREACHABLE);
    String status = states.contains(State.STALLED) ? "stalled" : troubled ? "degraded" : "ok";
    return new Health(status, pulse.isPresent(), jobs);
  }

  HttpStatus code() {
    return status.equals("stalled") ? HttpStatus.SERVICE_UNAVAILABLE : HttpStatus.OK;
  }
}
