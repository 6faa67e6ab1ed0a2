package dev.prebug.examples.hrsync.hr;

import static dev.prebug.examples.hrsync.hr.EmployeeEvent.Type.DELETED;
import static dev.prebug.examples.hrsync.hr.EmployeeEvent.Type.INSERTED;
import static dev.prebug.examples.hrsync.hr.EmployeeEvent.Type.UPDATED;

import dev.prebug.clock.Schedule;
import dev.prebug.clock.VirtualClock;
import dev.prebug.core.bus.Right;
import dev.prebug.core.bus.ServiceBus;
import dev.prebug.core.bus.Topic;
import dev.prebug.core.data.Dataset;
import dev.prebug.core.producer.Entities;
import dev.prebug.core.producer.Paging;
import dev.prebug.core.producer.Producer;
import dev.prebug.core.producer.RestCall;
import dev.prebug.core.wire.DotNetJson;
import dev.prebug.examples.hrsync.hr.Employment.Status;
import dev.prebug.examples.hrsync.hr.HrCommand.AddContract;
import dev.prebug.examples.hrsync.hr.HrCommand.AddPosition;
import dev.prebug.examples.hrsync.hr.HrCommand.ChangeManager;
import dev.prebug.examples.hrsync.hr.HrCommand.Hire;
import dev.prebug.examples.hrsync.hr.HrCommand.Promote;
import dev.prebug.examples.hrsync.hr.HrCommand.Terminate;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The HR service: one model that feeds a topic and a REST API. */
public final class HrService extends Producer<HrCommand> {
  /** The name of the key with which ServiceNow signs its tokens. */
  public static final String KEY_NAME = "servicenow-listen";

  /** That key. */
  public static final String KEY = "not-a-real-key";

  private static final DotNetJson REST_JSON = DotNetJson.aspNetCore().enumsAsStrings();

  private final Entities<String, Person> people = entities("people", Person::personId);
  private final ServiceBus bus =
      ServiceBus.on(clock(), "hr").sharedAccessKey(KEY_NAME, KEY, Right.LISTEN);
  private final Topic events = bus.createTopic("employees");

  private HrService(VirtualClock clock) {
    super(clock);
    events.createSubscription("servicenow");

    handle(Hire.class, this::hire);
    handle(AddContract.class, this::addContract);
    handle(Terminate.class, this::terminate);
    handle(Promote.class, this::promote);
    handle(AddPosition.class, this::addPosition);
    handle(ChangeManager.class, this::changeManager);

    job("end contracts", Schedule.daily(LocalTime.of(5, 0)), this::endContracts);
    job("start contracts", Schedule.daily(LocalTime.of(14, 0)), this::startContracts);

    rest()
        .json(REST_JSON)
        .get(
            "/api/employees/{id}",
            call -> {
              EmployeeView view = viewFor(call);
              return people.where(view::shows).find(call.path("id")).map(view::of);
            })
        .get(
            "/api/employees",
            call -> {
              EmployeeView view = viewFor(call);
              return call.page(people.where(view::shows).all(), Paging.byNumber("page", "pageSize"))
                  .map(view::of);
            });
  }

  /** Returns a service that knows nobody. */
  public static HrService on(VirtualClock clock) {
    return new HrService(clock);
  }

  /** Adds the people of a dataset as they stand today. No events are sent. */
  public HrService load(Dataset data) {
    people.addAll(People.in(data));
    return this;
  }

  /** Returns the namespace that holds the topic. */
  public ServiceBus bus() {
    return bus;
  }

  /** Returns the topic. */
  public Topic events() {
    return events;
  }

  /** Returns everyone, leavers and future hires too. */
  public List<Person> people() {
    return people.all();
  }

  /** Returns the person with a legacy id. */
  public Optional<Person> person(String personId) {
    return people.find(personId);
  }

  /** Sends Inserted for everyone who is active, as the service does for a new subscriber. */
  public void publishAll() {
    people.stream().filter(Person::isActive).forEach(p -> publish(INSERTED, p));
  }

  private EmployeeView viewFor(RestCall call) {
    Predicate<String> asked = name -> call.query(name, Boolean.class).orElse(false);
    return new EmployeeView(
        today(),
        asked.test("includeHrId"),
        asked.test("includeEnded"),
        asked.test("includeFuture"));
  }

  private void hire(Hire hire) {
    require(people.find(hire.personId()).isEmpty(), "the person is already in the HR system");
    LocalDate start = Objects.requireNonNullElse(hire.start(), today());
    Person person =
        new Person(
            hire.hrId(),
            hire.personId(),
            null,
            hire.firstName(),
            hire.lastName(),
            Division.TEK,
            hire.personId() + "@work.example",
            hire.privateEmail(),
            List.of(contract(hire.title(), start, hire.end())));
    people.add(person);
    publish(INSERTED, person);
  }

  private void addContract(AddContract command) {
    Person person = people.get(command.personId());
    List<Employment> contracts = new ArrayList<>(person.employments());
    contracts.add(contract(command.title(), command.start(), command.end()));
    save(person, person.with(contracts));
  }

  private Employment contract(String title, LocalDate start, @Nullable LocalDate end) {
    require(!start.isBefore(today()), "a contract cannot start in the past");
    require(end == null || !end.isBefore(start), "a contract cannot end before it starts");
    Status status = start.isAfter(today()) ? Status.PENDING : Status.ACTIVE;
    return new Employment(status, start, end, List.of(new Position(title, start, 100)));
  }

  private void terminate(Terminate command) {
    Person person = active(command.personId());
    LocalDate lastDay = command.lastDay();
    require(!lastDay.isBefore(today()), "the last day cannot be in the past");
    save(
        person,
        person.with(
            person.employments().stream()
                .filter(e -> !e.startDate().isAfter(lastDay))
                .map(e -> e.endingBy(lastDay))
                .toList()));
  }

  private void promote(Promote command) {
    require(!command.since().isAfter(today()), "a promotion cannot be dated ahead");
    changeMainPosition(
        command.personId(),
        main -> List.of(new Position(command.title(), command.since(), main.percent())));
  }

  private void addPosition(AddPosition command) {
    changeMainPosition(
        command.personId(),
        main -> {
          require(command.percent() < main.percent(), "the main position must keep some time");
          return List.of(
              new Position(main.title(), main.since(), main.percent() - command.percent()),
              new Position(command.title(), today(), command.percent()));
        });
  }

  private void changeMainPosition(String personId, Function<Position, List<Position>> change) {
    Person person = active(personId);
    List<Employment> contracts = new ArrayList<>(person.employments());
    List<Position> positions = new ArrayList<>(contracts.get(0).positions());
    positions.addAll(0, change.apply(positions.remove(0)));
    contracts.set(0, contracts.get(0).with(positions));
    save(person, person.with(contracts));
  }

  private void changeManager(ChangeManager command) {
    require(!command.personId().equals(command.managersPersonId()), "nobody is their own manager");
    Person person = active(command.personId());
    save(person, person.reportingTo(active(command.managersPersonId()).hrId()));
  }

  private void endContracts() {
    LocalDate today = today();
    moveContracts(e -> e.status() == Status.ACTIVE && e.endsBefore(today), Status.ENDED);
  }

  private void startContracts() {
    LocalDate today = today();
    moveContracts(e -> e.status() == Status.PENDING && e.covers(today), Status.ACTIVE);
  }

  private void moveContracts(Predicate<Employment> due, Status next) {
    for (Person person : people.where(p -> p.employments().stream().anyMatch(due)).all()) {
      save(
          person,
          person.with(
              person.employments().stream().map(e -> due.test(e) ? e.with(next) : e).toList()));
    }
  }

  private Person active(String personId) {
    Person person = people.get(personId);
    require(person.isActive(), personId + " has no active contract");
    return person;
  }

  // The event looks at active contracts alone, so one that starts this afternoon does not count.
  private void save(Person before, Person after) {
    people.put(after);
    if (before.isActive() == after.isActive()) {
      publish(UPDATED, after);
    } else {
      publish(after.isActive() ? INSERTED : DELETED, after);
    }
  }

  private void publish(EmployeeEvent.Type type, Person person) {
    if (person.hasStarted()) {
      events.publish(EmployeeEvent.of(type, person));
    }
  }
}
