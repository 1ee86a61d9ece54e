/** The Linear Road benchmark's position reports, and a count of each vehicle's stops. */
@NullMarked
package io.millrace.workload.linearroad;

import org.jspecify.annotations.NullMarked;
