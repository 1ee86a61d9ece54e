package io.millrace.job;

/**
 * What the cluster has to offer to a job.
 *
 * @param slots those that the job holds or could have at once
 * @param elastic whether it starts more TaskManagers on demand
 */
public record Cluster(int slots, int taskManagers, boolean elastic) {}
