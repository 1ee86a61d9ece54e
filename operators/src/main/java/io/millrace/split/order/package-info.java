/** Numbers records, processes them in parallel, and puts the results back in order. */
@NullMarked
package io.millrace.split.order;

import org.jspecify.annotations.NullMarked;
