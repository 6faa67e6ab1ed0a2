// Script Include: reads the HR service's REST API, and maps what it sends to sys_user.
var HrClient = Class.create();
HrClient.prototype = {
    initialize: function() {
        this.baseUrl = gs.getProperty('hr.api.url');
        // The default view hides all three, and what it shows depends on the day we ask.
        this.view = 'includeHrId=true&includeEnded=true&includeFuture=true';
    },

    getEmployee: function(personId) {
        return this._get('/api/employees/' + personId + '?' + this.view);
    },

    getAllEmployees: function() {
        var employees = [];
        var page = 1;
        var result;
        do {
            result = this._get('/api/employees?' + this.view + '&pageSize=1000&page=' + page++);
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
        user.u_hr_id = employee.hrId;
        user.first_name = employee.firstName;
        user.last_name = employee.lastName;
        user.u_division = employee.division;
        employee.emails.forEach(function(email) {
            user.setValue(email.type.toLowerCase() === 'private' ? 'u_private_email' : 'email', email.address);
        });

        var current = this._currentEmployment(employee.employments);
        var employment = current || this._lastEnded(employee.employments);
        user.u_employment_start = employment.startDate;
        user.u_employment_end = employment.endDate || '';
        user.title = employment.positions[0].title;

        // The platform locks a deactivated user out, and nothing but us lets a rehire back in.
        if (current && !user.active) {
            user.locked_out = false;
        }
        user.active = !!current;
    },

    // A contract that starts the day after the last one ended counts before HR has activated it.
    _currentEmployment: function(employments) {
        var active = this._withStatus(employments, 'Active')[0];
        if (active) {
            return active;
        }
        var dayAfter = new GlideDateTime(this._lastEnded(employments).endDate + ' 00:00:00');
        dayAfter.addDaysUTC(1);
        return this._withStatus(employments, 'Pending').filter(function(employment) {
            return employment.startDate <= dayAfter.getDate().getValue();
        })[0];
    },

    _lastEnded: function(employments) {
        return this._withStatus(employments, 'Ended').reduce(function(last, employment) {
            return employment.endDate >= last.endDate ? employment : last;
        });
    },

    _withStatus: function(employments, status) {
        return employments.filter(function(employment) {
            return employment.status === status;
        });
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
