/** Deep Q-learning with replay and a target network, which knows nothing of windows. */
@NullMarked
package io.millrace.agent.dqn;

import org.jspecify.annotations.NullMarked;
