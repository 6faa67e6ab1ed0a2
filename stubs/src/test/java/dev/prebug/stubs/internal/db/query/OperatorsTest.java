package dev.prebug.stubs.internal.db.query;

import static dev.prebug.stubs.store.TableDefinition.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prebug.stubs.store.FieldType;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The meanings come from "Operators available for filters and queries" in the official docs. */
class OperatorsTest {
  private final DatabaseFixture f =
      new DatabaseFixture(table("task").field("u_day", FieldType.DATE));

  @BeforeEach
  void rows() {
    f.insert("sys_user", "sys_id=me", "first_name=Don", "last_name=Goodliffe");
    f.insert("sys_user", "sys_id=ann", "first_name=Åse", "manager=me");
    f.insert("sys_user", "sys_id=bo", "first_name=Bo", "manager=ann");
    f.insert("sys_user_grmember", "user=me", "group=g1");
    f.insert("sys_filter_option_dynamic", "sys_id=friends", "script=friends()");
    f.insert("sys_record_hierarchy", "sys_id=h", "table=sys_user", "reference_field=manager");
    f.insert("label_entry", "table_key=a", "label=hot");
    f.insert("label_entry", "table_key=b", "label=cold");
    // In Oslo, a is due today at 00:30 (Wednesday), b last Sunday and c on 1 January.
    f.insert(
        "incident",
        "sys_id=a",
        "short_description=SAP outage",
        "description=sap OUTAGE",
        "caller_id=me",
        "assignment_group=g1",
        "order=10",
        "impact=1",
        "urgency=2",
        "sla_due=2026-06-30 22:30:00",
        "activity_due=2026-07-01 09:00:00",
        "u_day=2026-07-01");
    f.insert(
        "incident",
        "sys_id=b",
        "short_description=Blåbær^s",
        "description=Other",
        "caller_id=ann",
        "order=9",
        "impact=2",
        "urgency=2",
        "active=false",
        "parent=a",
        "sla_due=2026-06-28 12:00:00",
        "activity_due=2026-07-01 12:00:00",
        "u_day=2026-06-30");
    f.insert("incident", "sys_id=c", "caller_id=bo", "urgency=1", "sla_due=2026-12-31 23:00:00");
    f.insert("problem", "sys_id=p", "short_description=SAP outage", "parent=b");
    f.scripts.put("start()", "2026-06-30 22:00:00");
    f.scripts.put("end()", "2026-07-01 21:59:59");
    f.scripts.put("friends()", "ann,bo");
    f.scripts.put("nothing()", null);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      emptyValue = "",
      textBlock =
          """
          short_description=sap OUTAGE | a
          short_description=blabær^^s | b
          short_description=blabaer^^s | ""
          "short_description=SAP outage  " | a
          short_description= | c
          short_description=NULL | c
          short_description=javascript:nothing() | c
          short_description!=SAP outage | b
          short_description!= | ab
          short_descriptionSTARTSWITHsap | a
          short_descriptionSTARTSWITHoutage | ""
          short_descriptionENDSWITHoutage | a
          short_descriptionENDSWITHsap | ""
          short_description%outage | a
          short_descriptionLIKEP o | a
          short_descriptionLIKEs%e | ""
          short_description*LAB | b
          short_descriptionNOT LIKEsap | b
          short_description!*sap | b
          short_descriptionISEMPTY | c
          short_descriptionEMPTYSTRING | c
          short_descriptionISNOTEMPTY | ab
          short_descriptionANYTHING | abc
          short_description<=s | b
          short_description>=s | a
          short_descriptionBETWEENq@t | a
          short_descriptionSAMEASdescription | a
          short_descriptionNSAMEASdescription | b
          Short_descriptionISEMPTY | c
          GOTOorder=9 | b
          order>9 | a
          order>=9 | ab
          order<10 | b
          order<=10 | ab
          order=09.0 | b
          order=nine | ""
          order>nine | ""
          order> | ""
          orderBETWEEN9@10 | ab
          impactIN1, 3 | ac
          impactIN | ""
          orderIN9, | b
          orderNOT IN9,x | a
          impactGT_FIELDurgency | c
          impactLT_FIELDurgency | a
          impactGT_OR_EQUALS_FIELDurgency | bc
          impactLT_OR_EQUALS_FIELDurgency | ab
          orderGT_FIELDimpact | ab
          orderNSAMEASdescription | ab
          active=false | b
          active=1 | ac
          active!=true | b
          parent.active!=true | ac
          parent.active=false | ""
          caller_id=ME | a
          caller_id=Don Goodliffe | ""
          caller_idSTARTSWITHDon | a
          caller_idLIKEas | b
          caller_idINjavascript:friends() | bc
          caller_id.manager.first_name=ase | c
          caller_id.managerISEMPTY | a
          caller_id.manager.managerISEMPTY | ab
          parent.ref_incident.caller_id=me | b
          caller_idDYNAMIC90d1921e5f510100a9ad2572f2b477fe | a
          caller_idDYNAMICfriends | bc
          assignment_groupDYNAMICd6435e965f510100a9ad2572f2b47744 | a
          caller_idIN_HIERARCHYfdd0fa0f93f5d2505bd0bd886cba1015%40ann | bc
          caller_idIN_HIERARCHY_DYNAMICh@90d1921e5f510100a9ad2572f2b477fe | abc
          sla_dueONToday@javascript:start()@javascript:end() | a
          sla_dueNOTONToday@javascript:start()@javascript:end() | bc
          activity_dueNOTONToday@javascript:start()@javascript:end() | ""
          u_dayONToday@javascript:start()@javascript:end() | a
          u_day>=2026-06-30 22:00:00 | ab
          sla_due<2026-06-30 22:30:00 | b
          sla_due>2026-06-30 | ac
          sla_dueBETWEENjavascript:start()@2027-01-01 | ac
          sla_dueDATEPARTMonday@javascript:gs.datePart('dayofweek','monday','LT') | b
          sla_dueDATEPARTWednesday@javascript:gs.datePart('dayofweek','wednesday','EE') | a
          sla_dueDATEPARTJuly@javascript:gs.datePart('month','july','GE') | a
          sla_dueDATEPARTJan@javascript:gs.datePart('month','jan','LE') | c
          sla_dueDATEPARTQ2@javascript:gs.datePart('quarter','2','GT') | a
          sla_dueDATEPART2027@javascript:gs.datePart('year','2027','EE') | c
          sla_dueDATEPARTWeek 26@javascript:gs.datePart('week','26','EE') | b
          sla_dueDATEPARTMidnight@javascript:gs.datePart('hour','0','EE') | ac
          activity_dueRELATIVEGT@hour@ago@1 | b
          activity_dueRELATIVEGE@hour@ago@1 | ab
          activity_dueRELATIVELT@minute@ahead@120 | a
          activity_dueRELATIVELE@minute@ahead@120 | ab
          sla_dueRELATIVEEE@dayofweek@ago@3 | b
          sla_dueRELATIVEEE@week@ago@0 | a
          sla_dueRELATIVEEE@month@ago@1 | b
          sla_dueRELATIVEEE@quarter@ahead@2 | c
          sla_dueRELATIVEEE@year@ahead@0 | ab
          u_dayRELATIVEGE@day@ago@0 | a
          sla_dueSAMEASactivity_due | ""
          sla_dueSAMEASactivity_due@day | a
          sla_dueNSAMEASactivity_due@day | b
          sla_dueMORETHANactivity_due@day@before@2 | b
          sla_dueMORETHANactivity_due@day@before@3 | ""
          sla_dueMORETHANactivity_due@day@after@2 | ""
          activity_dueMORETHANsla_due@day@before@2 | ""
          activity_dueMORETHANsla_due@day@before_or_after@2 | b
          sla_dueLESSTHANactivity_due@day@before@3 | a
          parent.sys_class_nameINSTANCEOFtask | b
          parent.sys_class_nameINSTANCEOFproblem | ""
          123TEXTQUERY321=outage sap | a
          123TEXTQUERY321=outage other | ""
          IR_OR_QUERY=outage other | ab
          sys_tags.hot=hot | a
          sys_tags.hotDOESNOTHAVEhot | b
          sys_tags.hotEXCLUDINGhot | bc
          urgency=2^impact=1^ORimpact=3 | a
          urgency=2^impact=1^NQimpact=3 | ac
          impact=1^NQ | a
          ^NQimpact=1^EQ | a
          ^ORimpact=1 | a
          RLQUERYtask.parent,>=1^ENDRLQUERY | ab
          RLQUERYtask.parent,=0^ENDRLQUERY | c
          RLQUERYtask.parent,>1,m2m^ENDRLQUERY | ""
          RLQUERYproblem.parent,>0^ENDRLQUERY | b
          RLQUERYtask.parent,<1^active=false^ENDRLQUERY^urgency=2 | b
          SUBQUERYcaller_id,user,sys_user_grmember^group=g1^ENDSUBQUERY | a
          JOINincident.caller_id=sys_user.manager!first_name=Bo | b
          ORDERBYorder | cba
          ORDERBYDESCorder | abc
          ORDERBYcaller_id | bca
          ORDERBYDESCurgency^ORDERBYshort_description | bac
          """)
  void finds(String encoded, String expected) {
    assertThat(String.join("", f.ids("incident", encoded))).isEqualTo(expected);
    assertThat(f.dropped).isEmpty();
    assertThat(String.join("", f.ids("incident", f.query("incident", encoded).encoded())))
        .as("after being encoded again")
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          emp_no=7 | The field incident.emp_no
          caller_id.u_x=7 | The field sys_user.u_x
          description.name=x | not known as a reference
          orderBETWEEN1 | exactly two bounds
          stateVALCHANGES | outside a rule's condition
          descriptionMATCH_RGX.* | Pattern matching
          descriptionRELATIVEGT@hour@ago@1 | which is no date
          sla_dueRELATIVEGT@eon@ago@1 | unit of time eon
          sla_dueRELATIVEGT@hour | form of RELATIVEGT
          sla_dueDATEPARTx@javascript:gs.datePart('eon','1','EE') | date part eon
          sla_dueDATEPARTx@javascript:gs.datePart('month','ju','EE') | day or month JU
          caller_idDYNAMICunknown | sys_filter_option_dynamic record unknown
          caller_idIN_HIERARCHYh | form of IN_HIERARCHY
          descriptionEXCLUDINGx | EXCLUDING on this field
          sys_tags.x>1 | on tags
          RLQUERYtask | form of subquery
          SUBQUERYsys_id,,cmn_building^ENDSUBQUERY | A reference from cmn_building to incident
          """)
  void neverGuesses(String encoded, String message) {
    assertThatThrownBy(() -> f.ids("incident", encoded))
        .isInstanceOf(UnsupportedOperationException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          active=true | Row order without orderBy
          ORDERBYorder | Where empty values sort
          description= | A query for an empty value
          'description=Other ' | Trailing spaces in a query
          description=Bjørn | Æ and Ø in a query
          order=nine | A query value that does not fit the field's type
          sla_due=2026-07-01T10:00:00Z | An ISO timestamp with a T
          sla_dueLESSTHANactivity_due@day@before@2 | LESSTHAN
          123TEXTQUERY321=sap | Keyword search
          """)
  void reportsTheAssumptionThatAQueryRestsOn(String encoded, String topic) {
    f.ids("incident", "description=NULL^NQsys_id=a^ORDERBYimpact");
    assertThat(f.assumptions).isEmpty();

    f.ids("incident", encoded);

    assertThat(f.assumptions).containsExactly(topic);
  }
}
