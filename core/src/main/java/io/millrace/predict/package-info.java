/** The performance model of a job, how it is learned from snapshots, and the delay estimate. */
@NullMarked
package io.millrace.predict;

import org.jspecify.annotations.NullMarked;
