/** A Flink cluster inside this process, and running a job jar on it. */
@NullMarked
package io.millrace.flink.embedded;

import org.jspecify.annotations.NullMarked;
