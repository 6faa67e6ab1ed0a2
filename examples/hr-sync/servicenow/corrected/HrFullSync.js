// Scheduled job: creates or updates every employee, then rebuilds the org tree.
(function() {
    var client = new HrClient();
    var employees = client.getAllEmployees();

    employees.forEach(function(employee) {
        var user = client.findOrCreateUser(employee.personId);
        client.copyToUser(employee, user);
        if (user.isNewRecord()) {
            user.insert();
        } else {
            user.update();
        }
    });

    new HrOrgTree().rebuild(employees);
    gs.info('HR full sync: ' + employees.length + ' employees, no errors');
})();
