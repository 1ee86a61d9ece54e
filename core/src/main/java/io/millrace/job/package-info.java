/** What Millrace knows of a running job: its graph and the snapshots taken of it. */
@NullMarked
package io.millrace.job;

import org.jspecify.annotations.NullMarked;
