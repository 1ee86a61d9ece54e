package io.millrace.bench.figure;

/**
 * One measurement of Millrace, beside the peer's where there is one.
 *
 * @param name what was measured, with its unit
 * @param peerName empty when there is no peer
 */
public record Figure(String name, double ours, String peerName, double peer, Target target) {
  /** A figure with no peer. */
  public Figure(String name, double ours, Target target) {
    this(name, ours, "", Double.NaN, target);
  }

  public boolean met() {
    return target.margin().applyAsDouble(ours, peer) >= 0;
  }
}
