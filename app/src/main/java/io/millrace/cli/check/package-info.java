/** The command that says what stands in Millrace's way, job by job. */
@NullMarked
package io.millrace.cli.check;

import org.jspecify.annotations.NullMarked;
