/** The synthetic load of Liu and Gulisano's poster: teeth of random height, over drifting keys. */
@NullMarked
package io.millrace.workload.sawtooth;

import org.jspecify.annotations.NullMarked;
