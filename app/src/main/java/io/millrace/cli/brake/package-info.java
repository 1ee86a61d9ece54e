/** The commands that stop Millrace from changing jobs, and take its changes back. */
@NullMarked
package io.millrace.cli.brake;

import org.jspecify.annotations.NullMarked;
