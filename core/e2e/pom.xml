<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.prebug</groupId>
    <artifactId>prebug-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>prebug-e2e</artifactId>
  <name>Prebug E2E</name>
  <description>Fixtures for tests against a real environment: resets, logs, flake rates and evidence.</description>

  <properties>
    <module.name>dev.prebug.e2e</module.name>
  </properties>
</project>
