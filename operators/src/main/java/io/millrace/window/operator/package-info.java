/** The Flink operators that decide when windows fire, expire and are packed. */
@NullMarked
package io.millrace.window.operator;

import org.jspecify.annotations.NullMarked;
