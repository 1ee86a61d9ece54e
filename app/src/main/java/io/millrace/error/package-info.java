/** Errors that are the user's to read, and keeping secrets out of them. */
@NullMarked
package io.millrace.error;

import org.jspecify.annotations.NullMarked;
