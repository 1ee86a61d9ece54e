package io.millrace.job;

/** How a job is known across redeployments, each of which gives it a new id. */
public record JobKey(String cluster, String name) {}
