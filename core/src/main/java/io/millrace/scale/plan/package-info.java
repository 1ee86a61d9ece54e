/** Plans a job's parallelism, and its machines, for a rate that it has not had yet. */
@NullMarked
package io.millrace.scale.plan;

import org.jspecify.annotations.NullMarked;
