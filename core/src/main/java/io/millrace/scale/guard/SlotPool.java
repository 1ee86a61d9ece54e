package io.millrace.scale.guard;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/**
 * Divides {@code --max-slots} among the jobs that share it. Jobs run on threads of their own.
 *
 * <p>A job with s of the n slots that it needs falls behind by 1 - s ÷ n seconds a second, so each
 * slot up to n removes 1 ÷ n of that. Needs are therefore met from the smallest up, which leaves
 * the least lateness and the fewest late jobs. Headroom is only given from what is then left.
 */
public final class SlotPool {
  /**
   * A job whose need is met gives way only to a need this much smaller, or they would take turns.
   */
  private static final double INCUMBENT = 0.75;

  /**
   * @param least what the job cannot go below
   * @param needed what it takes to keep up
   * @param wanted what its policy asks for
   */
  record Claim(int least, int needed, int wanted) {}

  private final List<Seat> seats = new ArrayList<>();

  /** A job's place in the pool. It takes up no slots until it holds some. */
  public Seat seat() {
    return new Seat();
  }

  private Map<Seat, Integer> shares(int total) {
    List<Seat> byNeed = new ArrayList<>(seats);
    byNeed.sort(
        Comparator.comparingDouble(
            it -> it.claim.needed() * (it.held >= it.claim.needed() ? INCUMBENT : 1)));
    Map<Seat, Integer> shares = new LinkedHashMap<>();
    byNeed.forEach(seat -> shares.put(seat, seat.claim.least()));
    int left = total - shares.values().stream().mapToInt(it -> it).sum();
    List<ToIntFunction<Seat>> rounds =
        List.of(
            it -> Math.min(it.claim.needed(), it.claim.wanted()),
            it -> Math.min(it.held, it.claim.wanted()),
            it -> it.claim.wanted());
    for (ToIntFunction<Seat> round : rounds) {
      for (Map.Entry<Seat, Integer> share : shares.entrySet()) {
        int more = Math.max(0, Math.min(left, round.applyAsInt(share.getKey()) - share.getValue()));
        share.setValue(share.getValue() + more);
        left -= more;
      }
    }
    return shares;
  }

  /** One job's view of the pool. */
  public final class Seat {
    private int held;
    private Claim claim = new Claim(0, 0, 0);
    private boolean claimed;

    private Seat() {}

    /** Notes the slots that the job has or has asked for. Until it makes a claim, it keeps them. */
    public void hold(int slots) {
      synchronized (SlotPool.this) {
        if (!seats.contains(this)) {
          seats.add(this);
        }
        held = slots;
        claim = claimed ? claim : new Claim(slots, slots, slots);
      }
    }

    public void leave() {
      synchronized (SlotPool.this) {
        seats.remove(this);
        claimed = false;
      }
    }

    boolean isShared() {
      synchronized (SlotPool.this) {
        return seats.size() > 1;
      }
    }

    /**
     * The most that the job may have now: its share, as far as the others have made room for it.
     */
    int limit(int total, Claim newest) {
      synchronized (SlotPool.this) {
        claim = newest;
        claimed = true;
        int others = seats.stream().filter(it -> !it.equals(this)).mapToInt(it -> it.held).sum();
        int limit =
            Math.min(shares(total).getOrDefault(this, total), Math.max(held, total - others));
        held =
            Math.max(held, limit); // Reserved until the next look, so that no other job takes them.
        return limit;
      }
    }
  }
}
