/** {@code ./bench faults}: Millrace and a counting job, through one fault after another. */
@NullMarked
package io.millrace.bench.faults;

import org.jspecify.annotations.NullMarked;
