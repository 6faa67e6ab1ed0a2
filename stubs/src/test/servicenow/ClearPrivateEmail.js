current.u_private_email = '';
current.update();
