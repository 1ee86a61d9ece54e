/** Options and their values that several commands share. */
@NullMarked
package io.millrace.cli.options;

import org.jspecify.annotations.NullMarked;
