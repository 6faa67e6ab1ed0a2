package dev.prebug.stubs.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prebug.stubs.InstanceFixture;
import java.util.List;

class FieldBehaviourTest extends InstanceFixture {
  @Behaviour(number = 1, source = "https://www.jds.net.au/static-variables-pointers-servicenow/")
  void aFieldFollowsTheCursor() {
    List.of("ann", "bo", "cy").forEach(this::user);
    expect("var a = []; u.query(); while (u.next()) a.push(u.user_name); a.join()", "cy,cy,cy");
  }

  @Behaviour(
      number = 2,
      source =
          "https://www.servicenow.com/community/developer-blog/do-not-overlook-gliderecord-fields-think-before-you-cast/ba-p/2266724")
  void aFieldIsAnObjectThatLooselyEqualsItsText() {
    user("ann", "title", "Dev");
    js("var ann = u; ann.get('user_name', 'ann')");
    expect("[typeof ann.title, ann.title === 'Dev', ann.title == 'Dev']", "object,false,true");
    expect(
        "[typeof ann.title === 'string', typeof ann.active == 'object', ann.active === true]",
        "false,true,false");
    expect("switch (ann.title) { case 'Dev': 'hit'; break; default: 'miss' }", "miss");
    expect(
        "[ann.notification === 2, ann.notification == 2, ['Dev'].indexOf(ann.title)]",
        "false,true,-1");
  }

  @Behaviour(
      number = 3,
      source =
          "https://www.servicenow.com/community/developer-forum/falsy-and-truthy-and-empty-arrays-in-servicenow-javascript/td-p/3353036")
  void falseAndEmptyFieldsAreFalsy() {
    user("ann", "active", false, "title", "Dev");
    expect(
        "u.get('user_name', 'ann'); [u.active ? 1 : 0, u.email ? 1 : 0, u.title ? 1 : 0, !u.active]",
        "0,0,1,true");
    expect("u.get('user_name', 'ann'); [u.active, u.email, u.title].filter(f => f).length", 1);
    expect("u.get('user_name', 'ann'); (u.email || 'none') + Boolean(u.active)", "nonefalse");
  }

  @Behaviour(
      number = 4,
      source =
          "https://www.servicenow.com/docs/r/api-reference/server-api-reference/c_GlideRecordScopedAPI.html")
  void getValueIsNullForAnEmptyOrUnknownField() {
    completeUsers();
    user("ann");
    expect(
        "u.get('user_name', 'ann'); u.getValue('email') === null && u.getValue('nope') === null",
        true);
  }

  @Behaviour(
      number = 5,
      source = "https://codecreative.io/blog/is-gliderecord-getvalue-the-king-of-the-string/")
  void anEmptyFieldConcatenatesAsTheEmptyString() {
    user("ann");
    expect(
        "u.get('user_name', 'ann'); u.email + '' === '' && String(u.email) === '' && `${u.email}` === ''",
        true);
  }

  @Behaviour(
      number = 6,
      source =
          "https://www.servicenow.com/docs/r/api-reference/server-api-reference/c_GlideRecordScopedAPI.html")
  void aBooleanIsOneOrZeroToGetValue() {
    user("ann");
    user("bo", "active", false);
    expect("u.get('user_name', 'ann'); [u.getValue('active'), u.active + '']", "1,true");
    expect(
        "u.get('user_name', 'bo'); [u.getValue('active'), u.active + '', !!u.getValue('active')]",
        "0,false,true");
  }

  @Behaviour(
      number = 7,
      source = "https://blog.cbc-faruhn.com/why-not-to-mix-java-and-javascript-types-in-servicenow")
  void onlyAFilledFieldHasStringMethods() {
    user("ann", "title", "Dev");
    expect(
        "u.get('user_name', 'ann'); [typeof u.title.toUpperCase, typeof u.email.toUpperCase, u.title instanceof String, u.title.toUpperCase()]",
        "function,undefined,false,DEV");
  }

  @Behaviour(
      number = 8,
      source =
          "https://www.servicenow.com/docs/r/api-reference/server-api-reference/c_GlideElementScopedAPI.html")
  void anEmptyReferenceGivesABlankRecord() {
    user("ann");
    expect(
        "u.get('user_name', 'ann'); var m = u.manager.getRefRecord(); [m.getTableName(), m.isValidRecord()]",
        "sys_user,false");
  }

  @Behaviour(
      number = 9,
      source =
          "https://www.servicenow.com/docs/r/api-reference/server-api-reference/c_GlideRecordScopedAPI.html")
  void dotWalkingGivesAnotherField() {
    String top = user("top");
    user("ann", "manager", user("bo", "first_name", "Bo", "last_name", "Berg", "manager", top));
    expect(
        "u.get('user_name', 'ann'); [typeof u.manager.manager, u.manager.manager, u.manager.getDisplayValue()]",
        "object," + top + ",Bo Berg");
  }

  @Behaviour(
      number = 10,
      source =
          "https://www.servicenow.com/docs/r/api-reference/server-api-reference/c_GlideElementScopedAPI.html")
  void anAfterRuleStillSeesTheChange() {
    user("ann", "title", "Dev");
    after("gs.info(current.title.changes() + ' ' + current.email.changes())");
    expect(
        "u.get('user_name', 'ann'); var read = u.title.changes(); u.title = 'Boss'; u.update(); [read, u.title.changes()]",
        "false,false");
    assertThat(log()).containsExactly("true false");
  }
}
