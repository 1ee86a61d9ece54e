/**
 * Guards, which stand between any policy and the engine and cut a proposal down to what is safe.
 */
@NullMarked
package io.millrace.scale.guard;

import org.jspecify.annotations.NullMarked;
