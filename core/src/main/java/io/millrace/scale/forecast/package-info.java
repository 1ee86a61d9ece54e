/** Forecasts a job's load from its own past, with the errors that such forecasts have had. */
@NullMarked
package io.millrace.scale.forecast;

import org.jspecify.annotations.NullMarked;
