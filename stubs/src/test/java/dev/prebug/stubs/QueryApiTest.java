package dev.prebug.stubs;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class QueryApiTest extends InstanceFixture {
  @BeforeEach
  void addUsers() {
    String boss =
        user(
            "boss",
            "last_name",
            "Top",
            "city",
            "Oslo",
            "failed_attempts",
            1,
            "last_login",
            "2026-01-05");
    user(
        "ann",
        "title",
        "Dev",
        "city",
        "Oslo",
        "manager",
        boss,
        "failed_attempts",
        2,
        "last_login",
        "2026-05-05");
    user(
        "bo",
        "title",
        "Dev",
        "city",
        "Bergen",
        "manager",
        boss,
        "failed_attempts",
        6,
        "last_login",
        "2026-06-05",
        "active",
        false);
    js(
        "var q = new GlideQuery('sys_user'), g = new GlideAggregate('sys_user');"
            + "function groups(read) { g.query(); var all = []; while (g.next()) all.push(read()); return all.join(' '); }"
            + "function who(query) { return query.select('user_name').map(it => it.user_name).toArray(100); }");
  }

  @Test
  void aggregatesByGroup() {
    js(
        "g.groupBy('city'); for (var f of ['SUM', 'MIN', 'MAX', 'STDDEV', 'GROUP_CONCAT']) g.addAggregate(f, 'failed_attempts')");
    expect(
        "groups(() => [g.getValue('city')].concat(['SUM', 'MIN', 'MAX', 'STDDEV', 'GROUP_CONCAT'].map(f => g.getAggregate(f, 'failed_attempts'))))",
        "Bergen,6,6,6,0.0000,6 Oslo,3,1,2,0.5000,1,2");
    expect("g.getTotal('SUM', 'failed_attempts')", 9);
  }

  @Test
  void filtersAndOrdersGroups() {
    js("g.addAggregate('COUNT'); g.groupBy('manager.last_name'); g.orderByAggregate('COUNT')");
    expect("groups(() => g.getValue('manager.last_name') + g.getAggregate('COUNT'))", "Top2 null1");
    expect(
        "g.addHaving('COUNT', '>', 1); groups(() => g.getAggregateEncodedQuery())",
        "manager.last_name=Top");
  }

  @Test
  void countsNoRowsAsZeroAndFollowsATrend() {
    expect(
        "g.addAggregate('COUNT'); g.addQuery('title', 'Nobody'); groups(() => g.getAggregate('COUNT'))",
        "0");
    expect(
        "g = new GlideAggregate('sys_user'); g.addAggregate('COUNT'); g.addTrend('last_login', 'quarter'); groups(() => g.getValue('timeref') + '=' + g.getAggregate('COUNT'))",
        "1/2026=1 2/2026=2");
  }

  @Test
  void glideQueryCombinesConditions() {
    expect("who(q.where('city', 'Oslo').whereNotNull('title'))", "ann");
    expect(
        "who(q.where('failed_attempts', '>', 5).orWhereNull('title').orderByDesc('user_name'))",
        "boss,bo");
    expect(
        "who(q.where('active', true).where(new GlideQuery().where('title', 'Dev').orWhere('city', 'Bergen')))",
        "ann");
    expect("who(q.where('user_name', 'NOT IN', ['ann']).limit(1))", "boss");
    expect("who(GlideQuery.parse('sys_user', 'titleSTARTSWITHD^ORDERBYDESCuser_name'))", "bo,ann");
  }

  @Test
  void glideQueryGivesTypedAndNestedValues() {
    expect(
        "var it = q.getBy({user_name: 'ann'}, ['active', 'failed_attempts', 'email', 'manager.city', 'manager$DISPLAY']).get(); delete it.sys_id; JSON.stringify(it)",
        "{\"user_name\":\"ann\",\"active\":true,\"failed_attempts\":2,\"email\":null,\"manager\":{\"city\":\"Oslo\"},\"manager$DISPLAY\":\"Top\"}");
    expect(
        "[q.count(), q.avg('failed_attempts').get(), q.max('city').get(), q.where('title', 'x').sum('failed_attempts').orElse('none')]",
        "3,3,Oslo,none");
    expect(
        "JSON.stringify(q.groupBy('city').aggregate('sum', 'failed_attempts').having('sum', 'failed_attempts', '>', 3).select().toArray(9))",
        "[{\"group\":{\"city\":\"Bergen\"},\"sum\":{\"failed_attempts\":6}}]");
  }

  @Test
  void glideQueryWrites() {
    js(
        "var id = q.insert({user_name: 'cy'}).get().sys_id; q.where('sys_id', id).update({title: 'Ops'}); q.insertOrUpdate({sys_id: id, zip: '1'})");
    assertThat(stored("cy", "title") + stored("cy", "zip")).isEqualTo("Ops1");
    expect(
        "q.where('title', 'Dev').disableWorkflow().updateMultiple({active: false}).rowCount + ' ' + q.getBy({user_name: 'ann'}, ['locked_out']).get().locked_out",
        "2 false");
    expect("q.where('active', false).deleteMultiple(); who(q)", "boss,cy");
  }

  @Test
  void streamsAndOptionalsAreLazyAndKeepTheScriptsValues() {
    expect(
        "var n = 0; new Stream(() => n++).filter(i => i % 2).flatMap(i => Stream.fromArray([i, i])).limit(5).chunk(2).toArray(9).join(' ')",
        "1,1 3,3 5");
    expect("var n = 0; new Stream(() => n < 3 ? n++ : Stream.END).reduce((a, b) => a + b, 10)", 13);
    expect(
        "var o = {}; var s = () => Stream.fromArray([o, 1]); [s().find().get() === o, s().some(x => x === 1), s().every(x => x === 1)]",
        "true,true,false");
    expect(
        "[Optional.of(2).map(x => x * 2).filter(x => x > 3).get(), Optional.empty().isEmpty(), Optional.lazy(() => 1).flatMap(Optional.empty).orElse('none')]",
        "4,true,none");
  }

  @Test
  void aFilterCanNeedOnlyOneCondition() {
    expect(
        "u.get('user_name', 'ann'); var f = new GlideFilter('title=dev^city=Oslo', ''); var strict = f.match(u, true), any = f.match(u, false); f.setCaseSensitive(false); [strict, any, f.match(u, true)]",
        "false,true,true");
  }
}
