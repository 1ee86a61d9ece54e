package io.millrace.window.state;

/** What the keyed state holds for a key: a live cell, or the bytes of one. */
sealed interface Stored permits Cell, Encoded {}
