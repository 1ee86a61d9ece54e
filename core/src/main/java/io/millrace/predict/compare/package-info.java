/** Compares the job model with the general learners, on what was recorded of a job. */
@NullMarked
package io.millrace.predict.compare;

import org.jspecify.annotations.NullMarked;
