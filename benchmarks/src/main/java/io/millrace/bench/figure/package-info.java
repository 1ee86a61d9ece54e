/** What every benchmark shares: its options, and figures held against targets. */
@NullMarked
package io.millrace.bench.figure;

import org.jspecify.annotations.NullMarked;
