<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.prebug</groupId>
    <artifactId>prebug-examples</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>prebug-benchmark-simulation</artifactId>
  <name>Prebug Benchmarks: simulation</name>
  <description>Each benchmark runs beside its peer.</description>

  <dependencies>
    <dependency>
      <groupId>dev.prebug</groupId>
      <artifactId>prebug-example-hr-sync</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.jmock</groupId>
      <artifactId>jmock</artifactId>
      <version>2.13.1</version>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>bench</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>verify</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <arguments>
                    <argument>-Dhr-sync.home=${project.basedir}/../../hr-sync</argument>
                    <argument>-classpath</argument>
                    <classpath/>
                    <argument>dev.prebug.benchmarks.simulation.Benchmarks</argument>
                  </arguments>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
