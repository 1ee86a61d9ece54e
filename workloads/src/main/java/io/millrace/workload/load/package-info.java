/** The open-loop load generator: records fall due on a timetable, whatever the job does. */
@NullMarked
package io.millrace.workload.load;

import org.jspecify.annotations.NullMarked;
