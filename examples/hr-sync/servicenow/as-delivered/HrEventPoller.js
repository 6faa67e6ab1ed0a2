// Scheduled job: takes employee events from the Service Bus subscription until it is empty.
(function() {
    var EVENT_NAMES = ['Inserted', 'Updated', 'Deleted'];
    var subscription = gs.getProperty('hr.bus.subscription');
    var client = new HrClient();
    var token = sasToken();

    function sasToken() {
        var resource = encodeURIComponent(subscription);
        var expiry = Math.floor(new GlideDateTime().getNumericValue() / 1000) + 3600;
        var key = gs.base64Encode(gs.getProperty('hr.bus.key'));
        var signature = new GlideCertificateEncryption().generateMac(key, 'HmacSHA256', resource + '\n' + expiry);
        return 'SharedAccessSignature sr=' + resource + '&sig=' + encodeURIComponent(signature) +
            '&se=' + expiry + '&skn=' + gs.getProperty('hr.bus.key_name');
    }

    function callBus(method, url) {
        var request = new sn_ws.RESTMessageV2();
        request.setHttpMethod(method);
        request.setEndpoint(url);
        request.setRequestHeader('Authorization', token);
        return request.execute();
    }

    function handle(event) {
        var eventName = EVENT_NAMES[event.EventType];
        var employee = client.getEmployee(event.PersonId);
        if (!employee) {
            gs.warn('HR event ' + eventName + ': ' + event.PersonId + ' is not in the HR API');
            return;
        }
        var user = client.findOrCreateUser(event.PersonId);
        client.copyToUser(employee, user);
        user.email = event.WorkEmail;
        user.u_private_email = event.PrivateEmail;
        if (eventName !== 'Updated') {
            user.active = eventName === 'Inserted';
        }
        new HrOrgTree().setManager(user, employee.managerId);
        if (user.isNewRecord()) {
            user.insert();
        } else {
            user.update();
        }
        gs.info('HR event ' + eventName + ': ' + event.PersonId + ' active=' + user.active +
            ' employed ' + user.u_employment_start + '..' + user.u_employment_end);
    }

    while (true) {
        var message = callBus('post', subscription + '/messages/head?timeout=0');
        if (message.getStatusCode() != 201) {
            if (message.getStatusCode() != 204) {
                gs.error('HR events: Service Bus answered ' + message.getStatusCode());
            }
            break;
        }
        handle(JSON.parse(message.getBody()));
        callBus('delete', message.getHeader('Location'));
    }
})();
