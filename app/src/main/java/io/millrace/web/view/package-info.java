/** What each view of the dashboard shows. Times are epoch seconds, and null or NaN is unknown. */
@NullMarked
package io.millrace.web.view;

import org.jspecify.annotations.NullMarked;
