/** Deals records to subtasks by what they will cost. */
@NullMarked
package io.millrace.split.cost;

import org.jspecify.annotations.NullMarked;
