/** The control loop of one job, with the engine that it drives and the journal that it keeps. */
@NullMarked
package io.millrace.scale.loop;

import org.jspecify.annotations.NullMarked;
