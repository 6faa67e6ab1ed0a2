// Records how ASP.NET Core binds parameters and words its errors. Usage: see record.sh.
using System; using System.Collections.Generic; using System.ComponentModel.DataAnnotations; using System.IO; using System.Linq;
using System.Net.Http; using System.Text; using System.Text.Encodings.Web; using System.Text.Json; using System.Threading.Tasks;
using Microsoft.AspNetCore.Builder; using Microsoft.AspNetCore.Hosting; using Microsoft.AspNetCore.Http;
using Microsoft.AspNetCore.Mvc; using Microsoft.Extensions.DependencyInjection; using Microsoft.Extensions.Logging;

public enum Kind { ADM, TEK }
public class Person { [Required] public string Name { get; set; } public int Age { get; set; } public Kind Kind { get; set; } }

public static class MoreResponses {
  static readonly (string Type, string Values)[] Bindings = {
    ("int", "|  |7| 7 |+7|-7|007|1.0|1,000|1e3|0x10|2147483648|null|undefined|NaN"),
    ("bool", "|true|TRUE| true|1|0|yes|on"),
    ("decimal", "1.50|1,5|1,000.5|.5|5.|-1|1e3|1 000"),
    ("double", "1.50|1,5|1e3|.5|1d"),
    ("guid", "3F2504E0-4F89-41D3-9A0C-0305E82C3301|3f2504e04f8941d39a0c0305e82c3301|{3f2504e0-4f89-41d3-9a0c-0305e82c3301}|1-1-1-1-1"),
    ("kind", "TEK|tek|1|7|OTHER|"),
    ("date", "2026-03-01|2026-3-1|03/01/2026|01.03.2026|13.03.2026|20260301|2026-02-30|2026-03-01T00:00:00|2026-03-01 08:30:00|2026-03-01T08:30:00Z|1 March 2026"),
    ("time", "2026-03-01|2026/03/01|2026.03.01|01-03-2026|2026-03-01T08:30|2026-03-01 08:30:00|2026-03-01T08:30:00.123|2026-03-01T08:30:00 01:00|20260301|1772353800000|2026-02-30|2026-03-01T24:00:00|1 Mar 2026|March 1, 2026|3/1/2026 8:30:00 PM|3/1/26|2026-03|Invalid Date"),
    ("instant", "2026-03-01T08:30:00Z|2026-03-01T08:30:00.000Z|2026-03-01T08:30:00+01:00|2026-03-01T08:30:00+0100|Sun, 01 Mar 2026 08:30:00 GMT|Sun Mar 01 2026 08:30:00 GMT+0100 (CET)"),
    ("offset", "2026-03-01T08:30:00+01:00|2026-03-01T08:30:00|2026-03-01T08:30:00Z"),
    ("text", "| |a b|æ") };

  public static async Task Main(string[] args) {
    var lines = new StringBuilder();
    using var http = new HttpClient(new SocketsHttpHandler { UseProxy = false });
    foreach (var setup in new[] { "plain", "problem-details" }) {
      var b = WebApplication.CreateBuilder(new WebApplicationOptions { EnvironmentName = "Production" });
      b.Logging.SetMinimumLevel(LogLevel.Critical); b.WebHost.UseUrls("http://127.0.0.1:0");
      b.Services.AddControllers().AddApplicationPart(typeof(MoreResponses).Assembly);
      if (setup != "plain") b.Services.AddProblemDetails();
      var app = b.Build();
      if (setup != "plain") { app.UseExceptionHandler(); app.UseStatusCodePages(); }
      app.MapControllers();
      app.MapGet("/min/status/{s}", (int s) => Results.StatusCode(s));
      app.MapGet("/min/detail/{s}", (int s) => Results.Problem("Why", statusCode: s));
      app.MapGet("/min/invalid", () => Results.ValidationProblem(new Dictionary<string, string[]> { ["Field"] = new[] { "Bad" } }));
      app.MapGet("/min/notfound-text", () => Results.NotFound("No such person"));
      app.MapGet("/min/string", () => "hei"); app.MapGet("/min/ok-string", () => Results.Ok("hei")); app.MapGet("/min/ok-null", () => Results.Ok(null));
      app.MapGet("/min/bind/int", (int? v) => new { v }); app.MapGet("/min/bind/kind", (Kind? v) => new { v }); app.MapGet("/min/bind/text", (string v) => new { v });
      app.MapPost("/min/person", (Person p) => p);
      await app.StartAsync();
      async Task Ask(string path, string body = null) {
        var q = new HttpRequestMessage(body == null ? HttpMethod.Get : HttpMethod.Post, app.Urls.First() + path);
        if (body != null) q.Content = new StringContent(body, Encoding.UTF8, body == "x" ? "text/plain" : "application/json");
        var r = await http.SendAsync(q);
        lines.Append(JsonSerializer.Serialize(
          new { setup, method = q.Method.Method, path, requestBody = body, status = (int)r.StatusCode, contentType = r.Content.Headers.ContentType?.ToString(), body = await r.Content.ReadAsStringAsync() },
          new JsonSerializerOptions { Encoder = JavaScriptEncoder.UnsafeRelaxedJsonEscaping }) + "\n");
      }
      foreach (var style in new[] { "/mvc", "/min" }) {
        foreach (var s in style == "/mvc" && setup == "plain" ? Enumerable.Range(400, 32).Concat(Enumerable.Range(500, 12)) : new[] { 202, 204, 402, 409, 423, 428, 429, 431, 500, 507 }) await Ask($"{style}/status/{s}");
        foreach (var p in new[] { "/detail/409", "/detail/429", "/invalid", "/notfound-text", "/ok-string", "/ok-null" }) await Ask(style + p);
      }
      await Ask("/min/string");
      foreach (var body in new[] { "x", "{", "{}" }) await Ask("/min/person", body);
      if (setup == "plain") {
        foreach (var (type, values) in Bindings) foreach (var v in values.Split('|')) await Ask($"/mvc/bind/{type}?v={Uri.EscapeDataString(v)}");
        foreach (var p in "/mvc/bind/int?v=1&v=2 /mvc/bind/text?v=a+b&v=c /mvc/bind/text?v /mvc/bind/list?v=1&V=2 /mvc/bind/list?v=1,2 /mvc/bind/list /mvc/echo/a%2Fb /mvc/echo/a+b%20c /mvc/echo/ /mvc//null /mvc/pick/7 /mvc/pick/x /mvc/pick/ALL /min/bind/int?v= /min/bind/int?v=1&v=2 /min/bind/kind?v=TEK /min/bind/kind?v=tek /min/bind/kind?v=1 /min/bind/text?v= /min/bind/text?v=a&v=b".Split(' ')) await Ask(p);
        foreach (var body in new[] { "null", "[]", "{'name':' '}", "{'name':1}", "{'name':'a','age':'x'}", "{'name':'a','age':1.0}", "{'name':'a','age':null}", "{'name':'a','kind':'1'}", "{'name':'a','name':'b'}" }) await Ask("/mvc/person", body.Replace('\'', '"'));
      }
      await app.StopAsync();
    }
    File.WriteAllText(args[0] + "/aspnet-more-responses.jsonl", lines.ToString());
  }
}

[ApiController, Route("mvc")]
public class MoreController : ControllerBase {
  [HttpGet("status/{s}")] public IActionResult Status(int s) => StatusCode(s);
  [HttpGet("detail/{s}")] public IActionResult Detail(int s) => Problem("Why", statusCode: s);
  [HttpGet("invalid")] public IActionResult Invalid() { ModelState.AddModelError("Field", "Bad"); return ValidationProblem(); }
  [HttpGet("notfound-text")] public IActionResult MissingText() => NotFound("No such person");
  [HttpGet("ok-string")] public IActionResult Text() => Ok("hei");
  [HttpGet("ok-null"), HttpGet("null")] public IActionResult Null() => Ok(null);
  [HttpGet("echo/{v}")] public string Echo(string v) => v;
  [HttpGet("pick/{v}")] public string Any() => "any";
  [HttpGet("pick/{v:int}")] public string Number() => "number";
  [HttpGet("pick/all")] public string Literal() => "literal";
  [HttpGet("bind/int")] public object A(int? v) => new { v };
  [HttpGet("bind/bool")] public object B(bool? v) => new { v };
  [HttpGet("bind/decimal")] public object C(decimal? v) => new { v };
  [HttpGet("bind/double")] public object D(double? v) => new { v };
  [HttpGet("bind/guid")] public object E(Guid? v) => new { v };
  [HttpGet("bind/kind")] public object F(Kind? v) => new { v };
  [HttpGet("bind/date")] public object G(DateOnly? v) => new { v };
  [HttpGet("bind/time"), HttpGet("bind/instant")] public object H(DateTime? v) => new { v };
  [HttpGet("bind/offset")] public object I(DateTimeOffset? v) => new { v };
  [HttpGet("bind/text")] public object J(string v) => new { v };
  [HttpGet("bind/list")] public object K([FromQuery] int[] v) => new { v };
  [HttpPost("person")] public Person Post(Person person) => person;
}
