/** What each command and page takes on a small and a large store, and what watching costs. */
@NullMarked
package io.millrace.bench.commands;

import org.jspecify.annotations.NullMarked;
