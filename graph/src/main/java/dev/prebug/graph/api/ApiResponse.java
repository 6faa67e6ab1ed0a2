package dev.prebug.graph.api;

/**
 * What an API answered.
 *
 * @param status the HTTP status
 * @param body the body as text
 */
public record ApiResponse(int status, String body) {}
