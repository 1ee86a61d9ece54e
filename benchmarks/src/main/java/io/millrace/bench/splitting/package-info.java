/** Measures the splitters against what a Flink user would write without them. */
@NullMarked
package io.millrace.bench.splitting;

import org.jspecify.annotations.NullMarked;
