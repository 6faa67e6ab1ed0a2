var users = new GlideRecord('sys_user');
users.addActiveQuery();
users.query();
gs.info('{0} active users', users.getRowCount());
