package io.millrace.watch;

import io.millrace.job.JobKey;
import io.millrace.scale.loop.Orders;
import java.util.function.Function;

/**
 * What the user wants of a fleet.
 *
 * @param orders for each job; asked when it appears, and again under new rules
 * @param mostRescaling the rescales that may be under way at once
 */
public record Rules(Function<JobKey, Orders> orders, int mostRescaling) {}
