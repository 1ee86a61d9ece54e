/** Sends records to chosen subtasks, by keys that are made to hash there. */
@NullMarked
package io.millrace.split.route;

import org.jspecify.annotations.NullMarked;
