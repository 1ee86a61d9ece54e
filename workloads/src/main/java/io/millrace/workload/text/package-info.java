/** What the five text workloads are made of: sentences, their stages and the SQLite sink. */
@NullMarked
package io.millrace.workload.text;

import org.jspecify.annotations.NullMarked;
