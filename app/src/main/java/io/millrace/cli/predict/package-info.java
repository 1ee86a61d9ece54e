/** The commands {@code predict}, {@code plan}, {@code evaluate} and {@code export}. */
@NullMarked
package io.millrace.cli.predict;

import org.jspecify.annotations.NullMarked;
