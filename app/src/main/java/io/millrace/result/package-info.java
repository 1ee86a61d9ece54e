/** Results that the commands print and the dashboard shows alike. */
@NullMarked
package io.millrace.result;

import org.jspecify.annotations.NullMarked;
