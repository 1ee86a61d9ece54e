/** Regression on rows of measurements: the models, their registry and their evaluation. */
@NullMarked
package io.millrace.predict.learn;

import org.jspecify.annotations.NullMarked;
