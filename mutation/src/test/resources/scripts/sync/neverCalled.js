function neverCalled(a) {
  return a + 1;
}
