/** Real clusters and brokers in processes of their own, on loopback, for tests and benchmarks. */
@NullMarked
package io.millrace.testbed;

import org.jspecify.annotations.NullMarked;
