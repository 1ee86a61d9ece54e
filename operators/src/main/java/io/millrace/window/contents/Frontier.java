package io.millrace.window.contents;

/**
 * How far time has come, as two window starts. They differ by the allowed lateness.
 *
 * @param live the first window that still takes records
 * @param open the first window that has not fired
 */
public record Frontier(long live, long open) {}
