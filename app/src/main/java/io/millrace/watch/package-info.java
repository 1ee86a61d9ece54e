/** Keeps one control loop going for each job of a cluster. */
@NullMarked
package io.millrace.watch;

import org.jspecify.annotations.NullMarked;
