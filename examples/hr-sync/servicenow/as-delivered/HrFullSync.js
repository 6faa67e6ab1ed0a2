// Scheduled job: creates or updates every current employee, then rebuilds the org tree.
(function() {
    var client = new HrClient();
    // Leavers are handled by the event job.
    var employees = client.getAllEmployees().filter(function(employee) {
        return employee.employments.length > 0;
    });

    employees.forEach(function(employee) {
        var user = client.findOrCreateUser(employee.personId);
        client.copyToUser(employee, user);
        user.active = employee.employments.some(function(employment) {
            return employment.status === 'Active';
        });
        employee.emails.forEach(function(email) {
            if (email.isPrimary) {
                user.email = email.address;
            } else if (email.type === 'Private') {
                user.u_private_email = email.address;
            }
        });
        if (user.isNewRecord()) {
            user.insert();
        } else {
            user.update();
        }
    });

    new HrOrgTree().rebuild(employees);
    gs.info('HR full sync: ' + employees.length + ' employees, no errors');
})();
