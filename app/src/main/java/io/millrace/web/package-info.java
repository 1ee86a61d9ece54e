/** The dashboard's server and its guards, the page, and the same page as one file. */
@NullMarked
package io.millrace.web;

import org.jspecify.annotations.NullMarked;
