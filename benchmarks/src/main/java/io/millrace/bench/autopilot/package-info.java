/** Millrace and Apache's autoscaler, each in turn, on live jobs whose load steps up fourfold. */
@NullMarked
package io.millrace.bench.autopilot;

import org.jspecify.annotations.NullMarked;
