<?xml version="1.0" encoding="UTF-8"?>
<unload>
  <sys_script_include action="INSERT_OR_UPDATE">
    <sys_id>0123456789abcdef0123456789abcdef</sys_id>
    <name>isAdult</name>
    <api_name>global.isAdult</api_name>
    <active>true</active>
    <script>function isAdult(age) {&#13;
  // Escaped in the file.&#13;
  return age &gt;= 18;&#13;
}</script>
  </sys_script_include>
</unload>
