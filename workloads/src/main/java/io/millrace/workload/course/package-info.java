/** The workloads that compression agents are trained and compared on, and their three loads. */
@NullMarked
package io.millrace.workload.course;

import org.jspecify.annotations.NullMarked;
