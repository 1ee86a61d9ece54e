package io.millrace.store;

import io.millrace.job.JobKey;
import io.millrace.scale.loop.Mode;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Update;

/**
 * One Millrace's right to write a job's history and to rescale it. Not safe for several threads.
 *
 * <p>A holder never goes by its own belief: the store checks the lease within each write, and is
 * asked again just before a rescale. To take a lease from a holder that was only slow is therefore
 * safe, and so the term can be short.
 */
public final class Lease {
  public static final Duration RENEW_EVERY = Duration.ofMillis(400);

  /** A lease that has not been renewed for this long is free. */
  public static final Duration TERM = Duration.ofSeconds(2);

  /** After this, a rescale that was never seen to end no longer counts as under way. */
  private static final Duration LONGEST_RESCALE = Duration.ofMinutes(10);

  private static final String HELD = Controls.OF_JOB + " AND holder = :holder";

  /**
   * A lease that is held.
   *
   * @param taken whether it has only just been, so that another may have written meanwhile
   */
  public record Held(boolean taken, Brake brake, boolean rescaling) {}

  /** A write or a rescale was refused, because another Millrace has the job. */
  public static final class Lost extends RuntimeException {}

  private final Store store;
  private final JobKey job;
  private final String holder;
  private final Vigil vigil;

  Lease(Store store, JobKey job, String holder, LongSupplier nanoClock) {
    this.store = store;
    this.job = job;
    this.holder = holder;
    vigil = new Vigil(nanoClock);
  }

  /** Keeps the lease, or takes it if it is abandoned or held in a lesser mode. */
  public Optional<Held> hold(Mode mode) {
    Control control = store.controls().of(job).orElseGet(this::enrol);
    boolean own = isOwn(control);
    if (!own && !vigil.isAbandoned(control) && mode.compareTo(control.mode()) <= 0) {
      return Optional.empty();
    }
    boolean held = (own && mode == control.mode()) || take(control, mode);
    return held
        ? Optional.of(new Held(!own, control.brake(), control.rescaling()))
        : Optional.empty();
  }

  /** The job's history, every write to which throws {@link Lost} unless the lease is held. */
  public History history() {
    return new History(store, job, this::fence);
  }

  /**
   * Marks a rescale as under way, or else says why none may begin.
   *
   * @param brake the one that the rescale was decided under
   * @param most rescales that may be under way among all the store's jobs
   */
  public Optional<String> beginRescale(Brake brake, int most, Instant now) {
    return store
        .controls()
        .alone(
            it -> {
              if (brakeUnderFence(it) != brake) {
                return Optional.of("The job's brake has just changed, so it is not rescaled.");
              }
              int others =
                  it.createQuery(
                          "SELECT count(*) FROM control WHERE rescaling_since > :since AND NOT"
                              + " (cluster = :cluster AND name = :name)")
                      .bindMethods(job)
                      .bind("since", now.minus(LONGEST_RESCALE).toEpochMilli())
                      .mapTo(int.class)
                      .one();
              if (others >= most) {
                return Optional.of(
                    "A rescale waits for its turn, as --max-concurrent-rescales is %d."
                        .formatted(most));
              }
              update(it, "rescaling_since = :now" + HELD).bind("now", now.toEpochMilli()).execute();
              return Optional.empty();
            });
  }

  /** Renews the lease for a whole term, and tells the brake as it is now. */
  public Brake confirm() {
    return store.transact(this::brakeUnderFence);
  }

  public void endRescale() {
    store.use(it -> update(it, "rescaling_since = NULL" + HELD).execute());
  }

  public void endRestoring() {
    store.use(it -> update(it, "brake = 'RESTORED'" + HELD + " AND brake = 'RESTORING'").execute());
  }

  /** Lets another take over at once. Does nothing unless the lease is held. */
  public void release() {
    store.use(it -> update(it, "holder = NULL, rescaling_since = NULL" + HELD).execute());
  }

  private boolean isOwn(Control control) {
    return control.holder().filter(holder::equals).isPresent();
  }

  private Control enrol() {
    String insert =
        "INSERT INTO control SELECT :cluster, :name, NULL, 0, 'OFF', brake, NULL FROM fleet WHERE"
            + " true ON CONFLICT DO NOTHING";
    return store
        .controls()
        .alone(
            it -> {
              it.createUpdate(insert).bindMethods(job).execute();
              return Controls.of(job, it).orElseThrow();
            });
  }

  /** Fails if the beat has moved since the job's control was read. */
  private boolean take(Control seen, Mode mode) {
    String change =
        "holder = :holder, mode = :mode, beat = beat + 1"
            + Controls.OF_JOB
            + " AND (beat = :beat OR holder = :holder)";
    return store.use(
            it -> update(it, change).bind("mode", mode).bind("beat", seen.beat()).execute())
        == 1;
  }

  /** Locks the job's row, so that the lease cannot pass on before the transaction ends. */
  private void fence(Handle transaction) {
    if (update(transaction, "beat = beat + 1" + HELD).execute() == 0) {
      throw new Lost();
    }
  }

  private Brake brakeUnderFence(Handle transaction) {
    fence(transaction);
    return Controls.of(job, transaction).orElseThrow().brake();
  }

  private Update update(Handle database, String change) {
    return database
        .createUpdate("UPDATE control SET " + change)
        .bindMethods(job)
        .bind("holder", holder);
  }
}
