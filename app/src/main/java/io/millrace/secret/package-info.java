/** Passwords and tokens, which are read where they are needed and are kept nowhere. */
@NullMarked
package io.millrace.secret;

import org.jspecify.annotations.NullMarked;
