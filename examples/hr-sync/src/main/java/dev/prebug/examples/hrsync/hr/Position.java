package dev.prebug.examples.hrsync.hr;

import java.time.LocalDate;

/** A job title held from a date, for a share of the working time. */
public record Position(String title, LocalDate since, int percent) {}
