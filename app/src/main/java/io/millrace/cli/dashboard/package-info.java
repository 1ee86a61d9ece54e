/** The commands and options that serve the dashboard or write it to a file. */
@NullMarked
package io.millrace.cli.dashboard;

import org.jspecify.annotations.NullMarked;
