package io.millrace.agent;

import io.millrace.pack.PackingStatus;

/** What an agent waits for after an action, before it observes the effect. */
enum Alignment {
  /** Nothing. */
  WEL_OB,
  /** A second by the clock. */
  EL_OB,
  /** Also a second of event time. */
  L_OB,
  /** Also the next window output. */
  WEL_AW;

  boolean allows(PackingStatus action, PackingStatus now) {
    return switch (this) {
      case WEL_OB -> true;
      case EL_OB -> now.elapsed().toMillis() - action.elapsed().toMillis() >= 1000;
      case L_OB -> EL_OB.allows(action, now) && (double) now.time() - action.time() >= 1000;
      case WEL_AW -> L_OB.allows(action, now) && now.costs().firings() > action.costs().firings();
    };
  }
}
