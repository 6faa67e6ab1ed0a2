var UserSync = Class.create();
UserSync.prototype = {
  countdown: function (n) { return n - n; }
};
