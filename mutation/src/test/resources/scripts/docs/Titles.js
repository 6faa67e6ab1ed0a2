var Titles = Class.create();
Titles.prototype = {
  initialize: function () {},

  clean: function (title) {
    return title.trim();
  },

  type: 'Titles'
};
