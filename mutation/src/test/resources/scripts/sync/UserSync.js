var UserSync = Class.create();
UserSync.prototype = {
  initialize: function () {},

  retitle: function (number, title) {
    var user = new GlideRecord('sys_user');
    user.addQuery('employee_number', number);
    user.query();
    while (user.next()) {
      user.setValue('title', title);
      user.update();
      gs.info('Retitled ' + number);
    }
  },

  privateEmail: function (emails) {
    for (var i = 0; i < emails.length; i++) {
      if (emails[i].type === 'Private') return emails[i].address;
    }
  },

  countdown: function (n) {
    try {
      while (n > 0) { n--; }
    } catch (e) {}
    return n;
  },

  guarded: function (strange) {
    if (strange) new sn_nowhere.Unknown();
  },

  type: 'UserSync'
};
