/** The store: each job's samples, decisions, outcomes and model, in SQLite. */
@NullMarked
package io.millrace.store;

import org.jspecify.annotations.NullMarked;
