package io.millrace.job;

/**
 * What the cluster has to offer to a job.
 *
 * @param slots those that the job holds or could have at once
 * @param elastic whether it starts more TaskManagers on demand
 * @param shared whether other jobs run on it
 */
public record Cluster(int slots, int taskManagers, boolean elastic, boolean shared) {
  /**
   * How many slots the job must give up together for anyone to gain: those of a TaskManager. They
   * count singly where other jobs can take them, and on one fixed TaskManager, which never goes.
   */
  public int slotsFreedTogether() {
    boolean singly = shared || taskManagers < (elastic ? 1 : 2);
    return singly ? 1 : Math.max(1, slots / taskManagers);
  }
}
