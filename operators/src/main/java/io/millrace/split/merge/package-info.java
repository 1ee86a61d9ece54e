/** Brings together what several subtasks have made of one window. */
@NullMarked
package io.millrace.split.merge;

import org.jspecify.annotations.NullMarked;
