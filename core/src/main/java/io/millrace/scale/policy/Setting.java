package io.millrace.scale.policy;

/** A number that steers a policy, with its default and the range that makes sense, above zero. */
public record Setting(String name, double usual, double least, double most) {}
