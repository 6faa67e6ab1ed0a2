// Script Include: links users to their managers.
var HrOrgTree = Class.create();
HrOrgTree.prototype = {
    initialize: function() {},

    setManager: function(user, managerId) {
        if (!managerId) {
            return;
        }
        var manager = new GlideRecord('sys_user');
        manager.addQuery('employee_number', managerId);
        manager.query();
        if (manager.next()) {
            user.manager = manager.getUniqueValue();
        }
    },

    rebuild: function(employees) {
        for (var i = 0; i < employees.length; i++) {
            var user = new GlideRecord('sys_user');
            if (user.get('employee_number', employees[i].personId)) {
                this.setManager(user, employees[i].managerId);
                user.update();
            }
        }
        gs.info('HR org tree: rebuilt for ' + employees.length + ' users');
    },

    type: 'HrOrgTree'
};
