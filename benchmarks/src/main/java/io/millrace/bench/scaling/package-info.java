/** {@code ./bench scaling}: waste and lateness over weeks of public traces, beside Apache's. */
@NullMarked
package io.millrace.bench.scaling;

import org.jspecify.annotations.NullMarked;
