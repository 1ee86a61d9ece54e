/** The load in a Kafka topic, through Flink's own connector. */
@NullMarked
package io.millrace.workload.kafka;

import org.jspecify.annotations.NullMarked;
