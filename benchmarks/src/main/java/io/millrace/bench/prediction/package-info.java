/** How well latency and capacity are predicted, beside the published models. */
@NullMarked
package io.millrace.bench.prediction;

import org.jspecify.annotations.NullMarked;
