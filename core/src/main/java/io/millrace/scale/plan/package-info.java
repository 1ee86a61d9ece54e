/** Plans a job's parallelism for a rate that it has not had yet. */
@NullMarked
package io.millrace.scale.plan;

import org.jspecify.annotations.NullMarked;
