(function process(request, response) {
  var user = new GlideRecord('sys_user');
  if (!user.get('employee_number', request.pathParams.number)) {
    return new sn_ws_err.NotFoundError('No such user');
  }
  return { lockedOut: user.locked_out.toString() };
})(request, response);
