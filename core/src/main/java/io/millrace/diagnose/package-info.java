/** Names what holds a job back, with the evidence, the remedy and what that would gain. */
@NullMarked
package io.millrace.diagnose;

import org.jspecify.annotations.NullMarked;
