<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.prebug</groupId>
    <artifactId>prebug-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>prebug-mutation</artifactId>
  <name>Prebug Mutation</name>
  <description>Mutation testing of ServiceNow scripts and Java classes from inside a JUnit suite.</description>

  <properties>
    <module.name>dev.prebug.mutation</module.name>
  </properties>
</project>
