package io.millrace.store;

import io.millrace.job.JobKey;
import io.millrace.scale.loop.Mode;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.result.ResultIterable;
import org.jdbi.v3.core.statement.Query;

/** The leases and brakes of all jobs, through which Millraces and their users reach each other. */
public final class Controls {
  static final String OF_JOB = " WHERE cluster = :cluster AND name = :name";

  private static final String SELECT =
      "SELECT cluster, name, holder, beat, mode, brake, rescaling_since FROM control";

  private final Store store;

  Controls(Store store) {
    this.store = store;
  }

  /** Of every job that a Millrace has come across. */
  public List<Control> all() {
    return store.use(it -> controls(it.createQuery(SELECT + " ORDER BY cluster, name")).list());
  }

  public Optional<Control> of(JobKey job) {
    return store.use(it -> of(job, it));
  }

  public void brake(JobKey job, Brake brake) {
    store.use(
        it ->
            it.createUpdate("UPDATE control SET brake = :brake" + OF_JOB)
                .bindMethods(job)
                .bind("brake", brake)
                .execute());
  }

  /** Sets the brake of all jobs, also of those that are yet to come. */
  public void brakeAll(Brake brake) {
    alone(
        it ->
            it.execute("UPDATE fleet SET brake = ?", brake)
                + it.execute("UPDATE control SET brake = ?", brake));
  }

  /** A Millrace's claim on a job, which is not held until it is asked for. */
  public Lease lease(JobKey job, String holder, LongSupplier nanoClock) {
    return new Lease(store, job, holder, nanoClock);
  }

  /** Shows that a holder lives. It is due every {@link Lease#RENEW_EVERY}. */
  public void renew(String holder) {
    alone(it -> it.execute("UPDATE control SET beat = beat + 1 WHERE holder = ?", holder));
  }

  /** A transaction that overlaps with no other of its kind, as all that span several jobs must. */
  <T> T alone(Function<Handle, T> work) {
    return store.transact(
        it -> {
          it.execute("UPDATE fleet SET brake = brake");
          return work.apply(it);
        });
  }

  static Optional<Control> of(JobKey job, Handle database) {
    return controls(database.createQuery(SELECT + OF_JOB).bindMethods(job)).findOne();
  }

  private static ResultIterable<Control> controls(Query query) {
    return query.map(
        (row, context) ->
            new Control(
                new JobKey(row.getString("cluster"), row.getString("name")),
                Optional.ofNullable(row.getString("holder")),
                row.getLong("beat"),
                Mode.valueOf(row.getString("mode")),
                Brake.valueOf(row.getString("brake")),
                row.getObject("rescaling_since") != null));
  }
}
