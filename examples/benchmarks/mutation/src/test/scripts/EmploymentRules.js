var EmploymentRules = Class.create();
EmploymentRules.prototype = {
  initialize: function (today) {
    this.today = today;
  },

  isActive: function (job) {
    if (!job || !job.from) {
      return false;
    }
    return job.from <= this.today && (!job.to || job.to >= this.today);
  },

  mainJob: function (jobs) {
    var best = null, i, job;
    for (i = 0; i < jobs.length; i++) {
      job = jobs[i];
      if (!this.isActive(job)) {
        continue;
      }
      if (best === null || job.percent > best.percent) {
        best = job;
      } else if (job.percent === best.percent && job.from < best.from) {
        best = job;
      }
    }
    return best;
  },

  status: function (jobs) {
    var today = this.today;
    if (jobs.length === 0) {
      return 'unknown';
    }
    if (this.mainJob(jobs) !== null) {
      return 'active';
    }
    return jobs.some(function (job) { return job.from > today; }) ? 'future' : 'ended';
  },

  category: function (code) {
    switch (code) {
      case 'TEK':
        return 'technical';
      case 'ADM':
        return 'administrative';
      case 'VIT':
        return 'academic';
      default:
        return 'other';
    }
  },

  email: function (emails, type) {
    var found = emails.filter(function (email) {
      return email.type.toLowerCase() === type && email.address.indexOf('@') > 0;
    });
    return found.length > 0 ? found[0].address.toLowerCase() : '';
  },

  phone: function (text) {
    var digits = text.replace(/[^0-9+]/g, '');
    if (digits.indexOf('00') === 0) {
      digits = '+' + digits.substring(2);
    }
    if (digits.charAt(0) !== '+' && digits.length === 8) {
      digits = '+47' + digits;
    }
    return digits.length >= 9 && digits.length <= 16 ? digits : null;
  },

  userName: function (first, last, taken) {
    var base = (first.substring(0, 3) + last.substring(0, 3)).toLowerCase();
    var name = base, number = 1;
    while (taken.indexOf(name) !== -1) {
      number++;
      name = base + number;
    }
    return name;
  },

  checkDigit: function (number) {
    var sum = 0, weight = 2, i, rest;
    for (i = number.length - 1; i >= 0; i--) {
      sum += Number(number.charAt(i)) * weight;
      weight = weight === 7 ? 2 : weight + 1;
    }
    rest = 11 - sum % 11;
    if (rest === 10) {
      return -1;
    }
    return rest === 11 ? 0 : rest;
  },

  holidays: function (age, percent, years) {
    var days = 25;
    if (age >= 60) {
      days += 5;
    }
    if (years > 10 && percent >= 50) {
      days += Math.min(3, years - 10);
    }
    return Math.round(days * percent / 100);
  },

  noticeMonths: function (age, years, probation) {
    if (probation) {
      return 0;
    }
    if (years < 5) {
      return 1;
    }
    if (years < 10) {
      return 2;
    }
    if (age < 50) {
      return 3;
    }
    return age < 55 ? 4 : age < 60 ? 5 : 6;
  },

  managers: function (id, managerOf) {
    var chain = [], next = managerOf[id];
    while (next && next !== id && chain.indexOf(next) < 0) {
      chain.push(next);
      next = managerOf[next];
    }
    return chain;
  },

  problems: function (person) {
    var found = [], total = 0;
    if (!person.id || person.id.length !== 10) {
      found.push('id');
    }
    if (!person.first && !person.last) {
      found.push('name');
    }
    person.jobs.forEach(function (job) {
      total += job.percent;
      if (job.to && job.to < job.from) {
        found.push('dates');
      }
    });
    if (total > 100) {
      found.push('percent');
    }
    return found;
  },

  save: function (person) {
    var user = new GlideRecord('sys_user'), exists;
    user.addQuery('employee_number', person.id);
    user.query();
    exists = user.next();
    if (exists && user.getValue('title') === person.title) {
      return 'unchanged';
    }
    if (!exists) {
      user.initialize();
      user.setValue('employee_number', person.id);
    }
    user.setValue('title', person.title);
    if (exists) {
      user.update();
      return 'updated';
    }
    user.insert();
    return 'inserted';
  },

  type: 'EmploymentRules'
};
