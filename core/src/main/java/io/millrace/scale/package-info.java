/** What policies, guards and the loop share: the user's goals, the situation and a proposal. */
@NullMarked
package io.millrace.scale;

import org.jspecify.annotations.NullMarked;
