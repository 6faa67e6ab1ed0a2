/** Cypher's values: conversion, comparison, arithmetic and spelling. Not API. */
@NullMarked
package dev.prebug.graph.internal.value;

import org.jspecify.annotations.NullMarked;
