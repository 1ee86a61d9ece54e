/** The latency probe: follows sampled records through a job and reports their times as metrics. */
@NullMarked
package io.millrace.probe;

import org.jspecify.annotations.NullMarked;
