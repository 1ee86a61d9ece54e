/** Keeps one control loop going for each job of a fleet of clusters. */
@NullMarked
package io.millrace.watch;

import org.jspecify.annotations.NullMarked;
