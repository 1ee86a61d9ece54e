/** The named jobs of the workloads jar, and its main class. */
@NullMarked
package io.millrace.workload;

import org.jspecify.annotations.NullMarked;
