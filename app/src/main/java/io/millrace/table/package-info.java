/** Reads and writes CSV as people and spreadsheets save it, and turns tables into training data. */
@NullMarked
package io.millrace.table;

import org.jspecify.annotations.NullMarked;
