/** Drops the least important records when a subtask cannot keep up. */
@NullMarked
package io.millrace.split.shed;

import org.jspecify.annotations.NullMarked;
