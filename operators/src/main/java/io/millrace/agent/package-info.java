/** Controllers that choose how much to pack under a latency bound, and the guard over them. */
@NullMarked
package io.millrace.agent;

import org.jspecify.annotations.NullMarked;
