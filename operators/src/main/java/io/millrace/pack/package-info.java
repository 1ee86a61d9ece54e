/** Keeps a key's records once, and packs them into few bytes while the key is idle. */
@NullMarked
package io.millrace.pack;

import org.jspecify.annotations.NullMarked;
