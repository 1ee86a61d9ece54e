/** Policies, which propose a parallelism. They are registered by name. */
@NullMarked
package io.millrace.scale.policy;

import org.jspecify.annotations.NullMarked;
