package io.millrace.scale;

import io.millrace.job.Parallelism;

/**
 * The parallelism that a policy wants.
 *
 * @param reason the evidence, in a sentence that an engineer can check
 */
public record Proposal(Parallelism parallelism, String reason) {}
