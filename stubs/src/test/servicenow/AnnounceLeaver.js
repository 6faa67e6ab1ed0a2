(function executeRule(current, previous) {
  gs.eventQueue('user.left', current);
})(current, previous);
