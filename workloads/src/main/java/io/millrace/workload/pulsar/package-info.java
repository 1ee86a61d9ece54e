/** The load in a Pulsar topic, through Pulsar's client: Flink 2 has no connector for it. */
@NullMarked
package io.millrace.workload.pulsar;

import org.jspecify.annotations.NullMarked;
