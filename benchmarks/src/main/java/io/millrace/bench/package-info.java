/** The {@code ./bench} command. Each benchmark has a package below this one. */
@NullMarked
package io.millrace.bench;

import org.jspecify.annotations.NullMarked;
