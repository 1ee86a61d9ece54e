package io.millrace.agent;

/** What an agent can do. Networks give their values in this order. */
enum Action {
  PACK_MORE(1),
  STAY(0),
  PACK_LESS(-1);

  final int steps;

  Action(int steps) {
    this.steps = steps;
  }
}
