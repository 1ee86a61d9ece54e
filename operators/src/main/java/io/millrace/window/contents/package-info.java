/** What one key keeps for its open windows, in each of the ways that a function allows. */
@NullMarked
package io.millrace.window.contents;

import org.jspecify.annotations.NullMarked;
