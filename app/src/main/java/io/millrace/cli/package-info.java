/** The commands. Each parses its arguments, calls one thing and renders the result. */
@NullMarked
package io.millrace.cli;

import org.jspecify.annotations.NullMarked;
