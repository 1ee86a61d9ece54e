/** Reads the configuration file into keys and values that know their lines. */
@NullMarked
package io.millrace.cli.yaml;

import org.jspecify.annotations.NullMarked;
