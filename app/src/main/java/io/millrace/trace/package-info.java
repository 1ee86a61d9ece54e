/**
 * Reads a past load from the files that users have: tables of rates, counts or events, and JSON.
 */
@NullMarked
package io.millrace.trace;

import org.jspecify.annotations.NullMarked;
