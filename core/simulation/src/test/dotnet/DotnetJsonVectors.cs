// Records what System.Text.Json and ASP.NET Core really write. Usage: see record.sh.
// Each case is (type, property, input). The CLR type is emitted from `type` and the value is parsed
// from `input`, so a vector holds everything that produced its output.
using System; using System.Collections; using System.Collections.Generic; using System.ComponentModel.DataAnnotations;
using System.Globalization; using System.IO; using System.Linq; using System.Net.Http; using System.Reflection;
using System.Reflection.Emit; using System.Runtime.InteropServices; using System.Text; using System.Text.Encodings.Web;
using System.Text.Json; using System.Text.Json.Nodes; using System.Text.Json.Serialization; using System.Threading.Tasks;
using Microsoft.AspNetCore.Builder; using Microsoft.AspNetCore.Hosting; using Microsoft.AspNetCore.Http;
using Microsoft.AspNetCore.Mvc; using Microsoft.Extensions.DependencyInjection; using Microsoft.Extensions.Logging;

public record Case(string Id, string Type, string Property, JsonNode Input, object Value);

public static class Gen {
  public static readonly List<Case> Cases = new();
  static readonly CultureInfo Inv = CultureInfo.InvariantCulture;
  static readonly ModuleBuilder Mod = AssemblyBuilder.DefineDynamicAssembly(new AssemblyName("V"), AssemblyBuilderAccess.Run).DefineDynamicModule("V");
  static readonly Dictionary<string, Type> Types = new() {
    ["string"]=typeof(string), ["utf16"]=typeof(string), ["char"]=typeof(char), ["bool"]=typeof(bool), ["int"]=typeof(int), ["long"]=typeof(long),
    ["ulong"]=typeof(ulong), ["decimal"]=typeof(decimal), ["double"]=typeof(double), ["float"]=typeof(float), ["guid"]=typeof(Guid),
    ["datetime"]=typeof(DateTime), ["datetime-local"]=typeof(DateTime), ["datetimeoffset"]=typeof(DateTimeOffset), ["dateonly"]=typeof(DateOnly),
    ["timeonly"]=typeof(TimeOnly), ["timespan"]=typeof(TimeSpan), ["bytes"]=typeof(byte[]) };
  static int n;

  static List<string> Args(string t) {
    var s = t[(t.IndexOf('(') + 1)..^1]; var r = new List<string>(); int d = 0, from = 0;
    for (int i = 0; i < s.Length; i++) { if (s[i] == '(') d++; else if (s[i] == ')') d--; else if (s[i] == ',' && d == 0) { r.Add(s[from..i]); from = i + 1; } }
    if (s.Length > 0) r.Add(s[from..]); return r;
  }
  static Type TypeOf(string t) => Types.TryGetValue(t, out var k) ? k : Types[t] = Emit(t);
  static Type Emit(string t) {
    if (t.EndsWith('?')) return typeof(Nullable<>).MakeGenericType(TypeOf(t[..^1]));
    var a = Args(t);
    if (t.StartsWith("list(")) return typeof(List<>).MakeGenericType(TypeOf(a[0]));
    if (t.StartsWith("map(")) return typeof(Dictionary<,>).MakeGenericType(TypeOf(a[0]), TypeOf(a[1]));
    if (t.StartsWith("enum(") || t.StartsWith("flags(")) {
      var e = Mod.DefineEnum("E" + n++, TypeAttributes.Public, typeof(int));
      if (t[0] == 'f') e.SetCustomAttribute(new CustomAttributeBuilder(typeof(FlagsAttribute).GetConstructor(Type.EmptyTypes), new object[0]));
      foreach (var m in a) e.DefineLiteral(m.Split('=')[0], int.Parse(m.Split('=')[1]));
      return e.CreateType();
    }
    var b = Mod.DefineType("T" + n++, TypeAttributes.Public);
    foreach (var m in a) {
      var p = m.Split(':', 2); var pt = TypeOf(p[1]); var f = b.DefineField("f_" + p[0], pt, FieldAttributes.Private);
      var g = b.DefineMethod("get_" + p[0], MethodAttributes.Public | MethodAttributes.SpecialName, pt, Type.EmptyTypes);
      var il = g.GetILGenerator(); il.Emit(OpCodes.Ldarg_0); il.Emit(OpCodes.Ldfld, f); il.Emit(OpCodes.Ret);
      b.DefineProperty(p[0], PropertyAttributes.None, pt, null).SetGetMethod(g);
    }
    return b.CreateType();
  }
  static object ValueOf(string t, JsonNode v) {
    if (v == null) return null;
    if (t.EndsWith('?')) t = t[..^1];
    if (t.StartsWith("list(")) { var l = (IList)Activator.CreateInstance(TypeOf(t)); foreach (var x in v.AsArray()) l.Add(ValueOf(Args(t)[0], x)); return l; }
    if (t.StartsWith("map(")) { var d = (IDictionary)Activator.CreateInstance(TypeOf(t)); foreach (var x in v.AsArray()) d.Add(ValueOf(Args(t)[0], x[0]), ValueOf(Args(t)[1], x[1])); return d; }
    if (t.StartsWith("object(")) {
      var o = Activator.CreateInstance(TypeOf(t));
      foreach (var m in Args(t)) { var p = m.Split(':', 2); TypeOf(t).GetField("f_" + p[0], BindingFlags.NonPublic | BindingFlags.Instance).SetValue(o, ValueOf(p[1], v[p[0]])); }
      return o;
    }
    var s = v.GetValue<string>();
    if (t.Contains('(')) return Enum.ToObject(TypeOf(t), int.Parse(s, Inv));
    return t switch {
      "string" => (object)s, "char" => s[0], "utf16" => new string(s.Split(' ').Select(h => (char)Convert.ToInt32(h, 16)).ToArray()),
      "bool" => bool.Parse(s), "int" => int.Parse(s, Inv), "long" => long.Parse(s, Inv), "ulong" => ulong.Parse(s, Inv),
      "decimal" => decimal.Parse(s, Inv), "double" => double.Parse(s, Inv), "float" => float.Parse(s, Inv), "guid" => Guid.Parse(s),
      "datetime" => DateTime.Parse(s, Inv, DateTimeStyles.RoundtripKind), "datetime-local" => DateTime.SpecifyKind(DateTime.Parse(s, Inv), DateTimeKind.Local),
      "datetimeoffset" => DateTimeOffset.Parse(s, Inv), "dateonly" => DateOnly.Parse(s, Inv), "timeonly" => TimeOnly.Parse(s, Inv),
      "timespan" => TimeSpan.FromTicks((long)(decimal.Parse(s, Inv) * 10_000_000m)), "bytes" => Convert.FromHexString(s),
      _ => throw new ArgumentException(t) };
  }
  static readonly Dictionary<string, int> Counts = new();
  static void Add(string group, string type, string property, JsonNode input) {
    Counts[group] = Counts.GetValueOrDefault(group) + 1;
    Cases.Add(new Case($"{group}-{Counts[group]:00}", type, property, input, ValueOf($"object({property}:{type})", new JsonObject { [property] = input?.DeepClone() })));
  }
  static void S(string group, string type, params string[] inputs) { foreach (var i in inputs) Add(group, type, "Value", i == null ? null : JsonValue.Create(i)); }
  static void J(string group, string type, params string[] inputs) { foreach (var i in inputs) Add(group, type, "Value", JsonNode.Parse(i.Replace('\'', '"'))); }

  static void Define() {
    foreach (var p in "ID Id PersonId PersonID URLValue URL IPAddress X509Cert IOStream SHA256Hash A AB ABc IDs ETag iPhone alreadyCamel FIRST_NAME First_Name _Private Line1 HR2Id ÅrsLønn ØKOnomi".Split(' ')) Add("name", "int", p, "1");
    S("enum", "enum(Unknown=0,TEK=1,Private=2,OnLeave=3,HRManager=4,PART_TIME=5,Lærling=6,Negative=-1)", "0", "1", "2", "3", "4", "5", "6", "-1", "99", "-7");
    S("enum", "enum(Active=1,Ended=2)", "0"); S("enum", "enum(Active=1,Ended=2)?", "2");
    S("flags", "flags(None=0,Read=1,Write=2,ReadWrite=3,HRAdmin=4,Audit=8)", "0", "1", "3", "5", "7", "14", "16", "17"); S("flags", "flags(Read=1,Write=2)", "0", "3");
    foreach (var t in new[] { "string", "int?", "datetime?", "enum(Active=1,Ended=2)?", "list(int)", "object(Name:string)", "bytes" }) Add("null", t, "Value", null);
    S("bool", "bool", "true", "false"); S("int", "int", "0", "-2147483648", "2147483647");
    S("long", "long", "9007199254740992", "9007199254740993", "9223372036854775807", "-9223372036854775808"); S("long", "ulong", "18446744073709551615");
    S("decimal", "decimal", "0", "0.00", "-0.0", "1", "1.0", "1.50", "100", "-12.340", "0.0000001", "0.0000000000000000000000000001", "79228162514264337593543950335");
    S("double", "double", "0", "-0.0", "1.0", "100", "0.1", "-1.5", "0.30000000000000004", "123456789.125", "1e14", "999999999999999", "1e15", "1234567890123456", "1e16", "12345678901234568", "1e17", "123456789012345680", "1e21", "2e23", "1e100", "0.001", "0.0001", "0.00001", "0.000012345", "1e-7", "4.9e-324", "1.7976931348623157e308", "NaN", "Infinity");
    S("float", "float", "0.1", "1.0", "-0.0", "3.1415927", "1e6", "1e7", "16777216", "1e8", "1e9", "1e10", "0.0001", "0.00001", "3.4028235e38", "1.4e-45");
    S("datetime", "datetime", "2026-03-01T08:30:00Z", "2026-03-01T08:30:00", "2026-03-01T00:00:00", "2026-03-01T08:30:00.100Z", "2026-03-01T08:30:00.120Z", "2026-03-01T08:30:00.123Z", "2026-03-01T08:30:00.1234567Z", "2026-03-01T08:30:00.0000001", "0001-01-01T00:00:00", "9999-12-31T23:59:59.9999999");
    S("datetime", "datetime-local", "2026-01-15T12:00:00", "2026-07-15T12:00:00.500", "2026-10-25T02:30:00", "2026-03-29T02:30:00");
    S("datetimeoffset", "datetimeoffset", "2026-03-01T08:30:00Z", "2026-03-01T08:30:00+01:00", "2026-03-01T08:30:00.250-03:30", "2026-03-01T08:30:00.1234567+05:45", "0001-01-01T00:00:00Z");
    S("dateonly", "dateonly", "2026-03-01", "0001-01-01", "9999-12-31");
    S("timeonly", "timeonly", "00:00:00", "08:30:00", "08:30:15.500", "23:59:59.9999999");
    S("timespan", "timespan", "0", "90", "0.5", "0.0000001", "86399", "86400", "93784.005", "-5400", "-90000.25", "2592000", "922337203685.4775807");
    S("guid", "guid", "00000000-0000-0000-0000-000000000000", "3F2504E0-4F89-41D3-9A0C-0305E82C3301");
    S("string", "string", "", "0018575400", "æøå ÆØÅ", "Müller é", "+47 900 00 000", "<b>x</b>", "O'Brien", "R&D", "say \"hi\"", "a\\b", "a/b", "`x`", "!#$%()*,-.:;=?@[]^_{|}~", "😀", "日本語", "€–’", "\b\t\n\f\r", "\0\u0001\u000b\u001f", "\u007f\u0080\u0085", "\u00a0\u00ad", "\u2028\u2029", "\u200b\ufeff\ufffd\ue000", "a\u030a", "2026-03-01T08:30:00+01:00");
    S("string", "utf16", "0061 D83D 0062", "DE00"); S("char", "char", "A", "ø");
    S("bytes", "bytes", "", "00", "0102", "48656C6C6F", "FBFFFE");
    J("list", "list(int)", "[]", "['1','2']"); J("list", "list(string)", "['a',null,'']"); J("list", "list(list(int))", "[[],['1']]"); J("list", "list(enum(TEK=0,Private=1))", "['0','1']");
    J("map", "map(string,int)", "[]", "[['FirstName','1'],['URLValue','2'],['lower','3']]", "[['b','1'],['a','2']]", "[['Blå+<','1']]", "[['First Name','1'],['FIRST NAME2','2'],['','3']]");
    J("map", "map(string,string)", "[['Key',null]]"); J("map", "map(int,string)", "[['2','b'],['-1','a']]"); J("map", "map(enum(TEK=0,OnLeave=1),int)", "[['0','1'],['1','2'],['9','3']]");
    J("map", "map(guid,int)", "[['3F2504E0-4F89-41D3-9A0C-0305E82C3301','1']]"); J("map", "map(dateonly,int)", "[['2026-03-01','1']]"); J("map", "map(bool,int)", "[['true','1']]");
    J("map", "map(string,object(InnerName:string))", "[['OuterKey',{'InnerName':'x'}]]");
    J("object", "object()", "{}"); J("object", "object(Zeta:int,Alpha:int)", "{'Zeta':'1','Alpha':'2'}"); J("object", "object(A:string,B:int?)", "{'A':null,'B':null}");
    J("object", "object(PersonID:string,Name:string,Emails:list(object(Type:enum(Work=0,Private=1),Address:string)),Employment:object(Category:enum(ADM=0,TEK=1),Start:dateonly,End:dateonly?,Percent:decimal,Changed:datetimeoffset))",
      "{'PersonID':'0018575400','Name':'Åse Bø','Emails':[{'Type':'1','Address':'a+b@example.com'}],'Employment':{'Category':'1','Start':'2019-08-01','End':null,'Percent':'80.00','Changed':'2026-03-01T08:30:00.120+01:00'}}");
  }

  static readonly JsonSerializerOptions Ascii = new() { Encoder = JavaScriptEncoder.UnsafeRelaxedJsonEscaping };
  static string Line(object o) => JsonSerializer.Serialize(o, Ascii) + "\n";
  static JsonSerializerOptions Web(Action<JsonSerializerOptions> f) { var o = new JsonSerializerOptions(JsonSerializerDefaults.Web); f(o); return o; }

  static async Task<WebApplication> Start(bool stringEnums, bool problemDetails) {
    var b = WebApplication.CreateBuilder(new WebApplicationOptions { EnvironmentName = "Production" });
    b.Logging.SetMinimumLevel(LogLevel.Critical); b.WebHost.UseUrls("http://127.0.0.1:0");
    var mvc = b.Services.AddControllers().AddApplicationPart(typeof(Gen).Assembly);
    // MVC's options only: the minimal-API endpoints of the same app have options of their own.
    if (stringEnums) mvc.AddJsonOptions(o => o.JsonSerializerOptions.Converters.Add(new JsonStringEnumConverter()));
    if (problemDetails) b.Services.AddProblemDetails();
    var app = b.Build();
    if (problemDetails) { app.UseExceptionHandler(); app.UseStatusCodePages(); }
    app.MapControllers();
    app.MapGet("/min/case/{i}", (int i) => Cases[i].Value);
    app.MapGet("/min/notfound", () => Results.NotFound()); app.MapGet("/min/int/{id}", (int id) => id);
    app.MapGet("/min/null", () => (Person)null); app.MapGet("/min/problem", () => Results.Problem(statusCode: 404));
    await app.StartAsync(); return app;
  }

  public static async Task Main(string[] args) {
    var dir = args[0]; Define();
    var ok = new StringBuilder(); var bad = new StringBuilder();
    void Row(Case c, string profile, string json) => ok.Append(Line(new { id = c.Id + "/" + profile, profile, type = c.Type, property = c.Property, input = c.Input, json }));
    void Bad(Case c, string profile, string error) => bad.Append(Line(new { id = c.Id + "/" + profile, profile, type = c.Type, property = c.Property, input = c.Input, error }));
    var profiles = new (string, JsonSerializerOptions)[] {
      ("default", new JsonSerializerOptions()), ("web", Web(o => { })),
      ("web-enum", Web(o => o.Converters.Add(new JsonStringEnumConverter()))),
      ("web-enum-camel", Web(o => o.Converters.Add(new JsonStringEnumConverter(JsonNamingPolicy.CamelCase)))),
      ("web-omit-null", Web(o => o.DefaultIgnoreCondition = JsonIgnoreCondition.WhenWritingNull)),
      ("web-omit-default", Web(o => o.DefaultIgnoreCondition = JsonIgnoreCondition.WhenWritingDefault)),
      ("web-camel-keys", Web(o => o.DictionaryKeyPolicy = JsonNamingPolicy.CamelCase)),
      ("web-snake", Web(o => o.PropertyNamingPolicy = JsonNamingPolicy.SnakeCaseLower)),
      ("web-relaxed", Web(o => o.Encoder = JavaScriptEncoder.UnsafeRelaxedJsonEscaping)) };
    foreach (var (name, o) in profiles) foreach (var c in Cases)
      try { Row(c, name, JsonSerializer.Serialize(c.Value, o)); } catch (Exception e) { Bad(c, name, e.GetType().Name); }

    var plain = await Start(false, false); var enums = await Start(true, false); var problems = await Start(false, true);
    using var http = new HttpClient(new SocketsHttpHandler { UseProxy = false });
    var strict = new UTF8Encoding(false, true);
    foreach (var (name, app, path) in new[] { ("mvc", plain, "mvc"), ("mvc-enum", enums, "mvc"), ("minimal", plain, "min") })
      for (int i = 0; i < Cases.Count; i++) {
        var r = await http.GetAsync($"{app.Urls.First()}/{path}/case/{i}");
        if (r.IsSuccessStatusCode) Row(Cases[i], name, strict.GetString(await r.Content.ReadAsByteArrayAsync())); else Bad(Cases[i], name, "HTTP " + (int)r.StatusCode);
      }
    File.WriteAllText(dir + "/dotnet-json.jsonl", ok.ToString()); File.WriteAllText(dir + "/dotnet-json-errors.jsonl", bad.ToString());

    var answers = new StringBuilder(); var enumCase = Cases.FindIndex(c => c.Id == "enum-02");
    async Task Ask(string setup, WebApplication app, string method, string path, string body = null, string type = "application/json") {
      var q = new HttpRequestMessage(new HttpMethod(method), app.Urls.First() + path);
      if (body != null) q.Content = new StringContent(body, Encoding.UTF8, type);
      var r = await http.SendAsync(q);
      answers.Append(Line(new { setup, method, path, requestBody = body, status = (int)r.StatusCode, contentType = r.Content.Headers.ContentType?.ToString(), body = await r.Content.ReadAsStringAsync() }));
    }
    foreach (var (setup, app) in new[] { ("plain", plain), ("problem-details", problems) }) {
      foreach (var p in "/no/such/route /mvc/notfound /mvc/notfound-text /mvc/badrequest /mvc/unauthorized /mvc/int/abc /mvc/query?from=31.12.2026&name=x /mvc/query?from=01.02.2026&name=x /mvc/query /MVC/Query/?FROM=2026-02-01&NAME=x&other=1 /mvc/null /mvc/string /mvc/throw /min/notfound /min/int/abc /min/null /min/problem".Split(' ')) await Ask(setup, app, "GET", p);
      await Ask(setup, app, "DELETE", "/mvc/null");
      foreach (var b in new[] { "{}", "{", "", "{\"name\":\"a\",\"kind\":\"TEK\"}", "{\"NAME\":\"a\",\"age\":\"42\",\"kind\":99,\"extra\":1}" }) await Ask(setup, app, "POST", "/mvc/person", b);
      await Ask(setup, app, "POST", "/mvc/person", "x", "text/plain");
    }
    await Ask("mvc-enum", enums, "GET", "/mvc/case/" + enumCase); await Ask("mvc-enum", enums, "GET", "/min/case/" + enumCase);
    File.WriteAllText(dir + "/aspnet-responses.jsonl", answers.ToString());
    foreach (var app in new[] { plain, enums, problems }) await app.StopAsync();

    // Which code points each encoder escapes, as inclusive hex ranges (surrogates are not scalars and are skipped).
    var ranges = new Dictionary<string, List<string>>();
    foreach (var (name, enc) in new[] { ("default", JavaScriptEncoder.Default), ("relaxed", JavaScriptEncoder.UnsafeRelaxedJsonEscaping) }) {
      var l = ranges[name] = new(); int from = -1;
      for (int c = 0; c <= 0x110000; c++) {
        bool esc = c < 0x110000 && (c is >= 0xD800 and <= 0xDFFF || enc.WillEncode(c));
        if (esc && from < 0) from = c; else if (!esc && from >= 0) { l.Add($"{from:X4}-{c - 1:X4}"); from = -1; }
      }
    }
    File.WriteAllText(dir + "/dotnet-escaped-ranges.json", Line(ranges));

    var rnd = new Random(1); var tsv = new StringBuilder();
    for (int i = 0; i < 1000; i++) {
      double d = i % 2 == 0 ? BitConverter.Int64BitsToDouble(rnd.NextInt64()) : double.Parse($"{rnd.Next(1, 99999)}e{rnd.Next(-12, 22)}", Inv);
      float f = i % 2 == 0 ? BitConverter.Int32BitsToSingle(rnd.Next()) : (float)d;
      if (double.IsFinite(d)) tsv.Append($"double\t{BitConverter.DoubleToInt64Bits(d):X16}\t{JsonSerializer.Serialize(d)}\n");
      if (float.IsFinite(f)) tsv.Append($"float\t{BitConverter.SingleToInt32Bits(f):X8}\t{JsonSerializer.Serialize(f)}\n");
    }
    File.WriteAllText(dir + "/dotnet-floats.tsv", tsv.ToString());
    string V(Type t) => t.Assembly.GetCustomAttribute<AssemblyInformationalVersionAttribute>().InformationalVersion;
    File.WriteAllText(dir + "/dotnet-version.txt", $"{RuntimeInformation.FrameworkDescription}\nSystem.Text.Json {V(typeof(JsonSerializer))}\nASP.NET Core {V(typeof(ControllerBase))}\nTZ {TimeZoneInfo.Local.Id}\n{Cases.Count} cases\n");
  }
}

public enum Kind { ADM, TEK }
public class Person { [Required] public string Name { get; set; } public int Age { get; set; } public Kind Kind { get; set; } }

[ApiController, Route("mvc")]
public class VectorsController : ControllerBase {
  [HttpGet("case/{i}")] public IActionResult One(int i) => Ok(Gen.Cases[i].Value);
  [HttpGet("notfound")] public IActionResult Missing() => NotFound();
  [HttpGet("notfound-text")] public IActionResult MissingText() => NotFound("No such person");
  [HttpGet("badrequest")] public IActionResult Bad() => BadRequest();
  [HttpGet("unauthorized")] public IActionResult NoAuth() => Unauthorized();
  [HttpGet("int/{id}")] public int Int(int id) => id;
  [HttpGet("query")] public object Query(DateTime? from, [Required] string name) => new { from, name };
  [HttpGet("null")] public IActionResult Null() => Ok(null);
  [HttpGet("string")] public IActionResult Text() => Ok("hei");
  [HttpGet("throw")] public IActionResult Throw() => throw new InvalidOperationException("boom");
  [HttpPost("person")] public Person Post(Person person) => person;
}
