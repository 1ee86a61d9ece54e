/** The {@code diagnose} command. */
@NullMarked
package io.millrace.cli.diagnose;

import org.jspecify.annotations.NullMarked;
