<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>com.example</groupId>
    <artifactId>user-project</artifactId>
    <version>1</version>
  </parent>
  <artifactId>checks</artifactId>

  <dependencies>
    <dependency>
      <groupId>com.example</groupId>
      <artifactId>code</artifactId>
      <version>1</version>
    </dependency>
    <dependency>
      <groupId>dev.prebug</groupId>
      <artifactId>prebug-mutation</artifactId>
      <version>0.1.0-SNAPSHOT</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>${users.junit}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
