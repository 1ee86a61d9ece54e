/** The store: each job's samples, decisions, outcomes and model, its lease and its brake. */
@NullMarked
package io.millrace.store;

import org.jspecify.annotations.NullMarked;
