/** What every command needs of the terminal: output, JSON and signals. */
@NullMarked
package io.millrace.cli.console;

import org.jspecify.annotations.NullMarked;
