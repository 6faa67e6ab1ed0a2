// Script Include: reads the HR service's REST API, and maps what it sends to sys_user.
var HrClient = Class.create();
HrClient.prototype = {
    initialize: function() {
        this.baseUrl = gs.getProperty('hr.api.url');
    },

    getEmployee: function(personId) {
        return this._get('/api/employees/' + personId);
    },

    getAllEmployees: function() {
        var employees = [];
        var page = 1;
        var result;
        do {
            result = this._get('/api/employees?pageSize=1000&page=' + page++);
            employees = employees.concat(result.items);
        } while (employees.length < result.totalCount);
        return employees;
    },

    findOrCreateUser: function(personId) {
        var user = new GlideRecord('sys_user');
        if (!user.get('employee_number', personId)) {
            user.initialize();
            user.employee_number = personId;
            user.user_name = personId;
        }
        return user;
    },

    copyToUser: function(employee, user) {
        user.first_name = employee.firstName;
        user.last_name = employee.lastName;
        user.u_division = employee.division;

        var employment = employee.employments[0] || {};
        user.u_employment_start = employment.startDate || '';
        user.u_employment_end = employment.endDate || '';
        if (employment.positions) {
            user.title = employment.positions[0].title;
        }
    },

    _get: function(path) {
        var request = new sn_ws.RESTMessageV2();
        request.setHttpMethod('get');
        request.setEndpoint(this.baseUrl + path);
        request.setRequestHeader('Accept', 'application/json');
        var response = request.execute();
        if (response.getStatusCode() == 404) {
            return null;
        }
        if (response.getStatusCode() != 200) {
            throw new Error('HR API: ' + path + ' answered ' + response.getStatusCode());
        }
        return JSON.parse(response.getBody());
    },

    type: 'HrClient'
};
