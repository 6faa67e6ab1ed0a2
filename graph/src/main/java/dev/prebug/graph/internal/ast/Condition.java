package dev.prebug.graph.internal.ast;

/** One operand of the AND that a pattern and its WHERE amount to, with its text for people. */
public record Condition(Expr expr, String text) {}
