/** The command that trains an agent to steer the packing of windows. */
@NullMarked
package io.millrace.cli.compress;

import org.jspecify.annotations.NullMarked;
