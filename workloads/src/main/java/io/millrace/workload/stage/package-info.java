/** Stages with a known cost per record, from which workloads are put together. */
@NullMarked
package io.millrace.workload.stage;

import org.jspecify.annotations.NullMarked;
